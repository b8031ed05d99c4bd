#include "common/platform/child.h"

namespace reprlint::os {

std::optional<std::string> Child::receive(std::chrono::milliseconds patience) {
  if (!has_line()) read_ready(patience);
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void Child::note_printed(std::string_view bytes) {
  constexpr std::size_t kKept = 4096;
  printed_bytes_ += bytes.size();
  last_printed_ += bytes;
  if (last_printed_.size() > kKept) last_printed_.erase(0, last_printed_.size() - kKept);
}

}  // namespace reprlint::os
