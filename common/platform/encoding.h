// Turning bytes into text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reprlint::os {

// `bytes` in another encoding. Nothing if the system does not know one of the two, or the bytes are
// not valid in theirs.
std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to);

// A file that people edit by hand: a list, a configuration or a baseline.
struct SavedText {
  std::string text;     // with "\n" line ends, and no byte-order mark
  std::string problem;  // why it is neither UTF-8 nor UTF-16 with its mark; empty if it is
  int line = 0;         // of the problem
};

SavedText decode_saved(std::string_view bytes);

}  // namespace reprlint::os
