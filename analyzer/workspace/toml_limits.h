#pragma once

#include <string_view>

namespace reprlint::workspace {

// Throws Error, naming the file, for text that would cost toml++ too much memory or stack.
void check_toml_limits(std::string_view name, std::string_view text);

}  // namespace reprlint::workspace
