#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace reprlint::list {

// The length of the character that `text` starts with, or 0 if it is not valid UTF-8 or could
// break or disguise a line: a control, a separator, a byte-order mark or a direction override.
size_t printable_length(std::string_view text);

// `text` with a space for each run of bytes that `printable_length` rejects.
std::string one_line(std::string_view text);

// `text` without its leading and trailing spaces and tabs.
std::string_view trim(std::string_view text);

}  // namespace reprlint::list
