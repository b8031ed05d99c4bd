// Turns a source file's bytes into the text that Python would compile.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/platform/file.h"

namespace reprlint::workspace {

inline constexpr std::size_t kMaxFileSize = std::size_t{64} << 20;

struct TextProblem {
  std::string reason;
  int line = 0;          // 0 when it concerns the whole file
  bool is_fatal = true;  // otherwise the text is usable, with U+FFFD for each bad byte
};

// In place: afterwards `bytes` is valid UTF-8 with no byte-order mark, its lines ended by "\n".
// Honours a coding cookie.
std::optional<TextProblem> decode(std::string& bytes);

// Reads and decodes a file into `text`, reusing its storage.
std::optional<TextProblem> read_text(const std::string& path, std::string& text,
                                     os::FileVersion* version = nullptr);

}  // namespace reprlint::workspace
