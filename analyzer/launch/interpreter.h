#pragma once

#include <optional>
#include <span>
#include <string>

#include "common/platform/path.h"

namespace reprlint::launch {

// The Python that `command` will run, or its environment's folder, as far as the words show. It
// looks past wrappers such as `env` and `timeout`, and runs nothing.
std::optional<Path> interpreter_of(std::span<const std::string> command);

}  // namespace reprlint::launch
