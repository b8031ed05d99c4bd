#pragma once

#include <string>
#include <string_view>

namespace reprlint::workspace {

// The system's name for a codec, where Python's is unknown to it or means something else. `name` is
// in lower case, with hyphens for underscores.
std::string system_encoding(std::string_view name);

}  // namespace reprlint::workspace
