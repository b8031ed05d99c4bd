#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analyzer/fix/edits.h"

namespace reprlint::fix {

// The edits to a file as a unified diff, with the file's own bytes, for `patch -p0`.
std::string unified_diff(std::string_view name, std::string_view bytes,
                         std::span<const Edit> edits);

}  // namespace reprlint::fix
