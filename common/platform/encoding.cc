#include "common/platform/encoding.h"

#include <algorithm>

#include "common/support/text.h"
#include "common/support/utf8.h"

namespace reprlint::os {

SavedText decode_saved(std::string_view bytes) {
  SavedText saved;
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
    saved.text = bytes;
  } else if (auto text = convert(bytes, "UTF-16", "UTF-8")) {
    saved.text = std::move(*text);
  } else {
    return {.problem = "it starts as UTF-16 and does not go on so; save it as UTF-8", .line = 1};
  }
  normalise_line_ends(saved.text);

  const std::string_view text = saved.text;
  const std::size_t fault = std::min(find_invalid_utf8(text), text.find('\0'));
  if (fault == text.size()) return saved;
  saved.line = 1 + static_cast<int>(std::ranges::count(text.substr(0, fault), '\n'));
  saved.problem = text[fault] == '\0'
                      ? "it holds a NUL byte, as UTF-16 without its mark does; save it as UTF-8"
                      : "it is not valid UTF-8; save it as UTF-8";
  return saved;
}

}  // namespace reprlint::os
