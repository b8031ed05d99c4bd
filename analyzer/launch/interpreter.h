#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace reprlint::launch {

// The Python that `command` will run, or its environment's folder, as far as the words show. It
// looks past wrappers such as `env` and `timeout`, and runs nothing.
std::optional<std::filesystem::path> interpreter_of(std::span<const std::string> command);

}  // namespace reprlint::launch
