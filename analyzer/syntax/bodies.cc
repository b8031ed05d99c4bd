#include "analyzer/syntax/bodies.h"

#include <algorithm>
#include <array>

#include "analyzer/syntax/lines.h"
#include "analyzer/syntax/strings.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

constexpr std::string_view kClass = "class";

// The indentations, other than none, to which a line may return. One may be repeated.
using Columns = std::array<std::size_t, 2>;

bool starts_class(std::string_view text, std::size_t at) {
  std::size_t start = at;
  while (start > 0 && is_blank(text[start - 1])) --start;
  return (start == 0 || text[start - 1] == '\n') && word_at(text, at) == kClass;
}

// The next byte that may start triple quotes or `class`, or end the line before an outdented one.
std::size_t find_landmark(std::string_view text, std::size_t from,
                          [[maybe_unused]] const Columns& columns) {
#ifdef REPRLINT_HAS_BLOCKS
  using bytes::mark;
  const std::size_t reach = bytes::kBlock + std::max(columns[1] + 1, kClass.size());
  for (; from + reach <= text.size(); from += bytes::kBlock) {
    const auto ahead = [&](std::size_t offset) { return bytes::load(text, from + offset); };
    const bytes::Block block = ahead(0);
    const bytes::Block stays_inside =
        mark<'\n'>(ahead(1)) |
        (mark<' '>(ahead(1)) & mark<' '>(ahead(columns[0] + 1)) & mark<' '>(ahead(columns[1] + 1)));
    const bytes::Block marks =
        (mark<'\n'>(block) & ~stays_inside) |
        (mark<'"', '\''>(block) & (block == ahead(1)) & (block == ahead(2))) |
        (mark<'c'>(block) & mark<'l'>(ahead(1)) & mark<'s'>(ahead(4)));
    if (bytes::mask_of(marks) != 0) return from + bytes::first(marks);
  }
#endif
  return find_any<'\n', '"', '\'', 'c'>(text, from);
}

class BodyReader {
 public:
  BodyReader(std::string_view text, std::size_t start) : text_(text), start_(start) {}

  std::optional<BodyEnd> run(std::span<const int> indents) {
    const auto indent = static_cast<std::size_t>(indents.back());
    const Columns columns = {static_cast<std::size_t>(indents[indents.size() / 2]), indent};
    for (std::size_t at = start_ - 1; (at = find_landmark(text_, at, columns)) < text_.size();) {
      const char c = text_[at];
      if (c == '\n') {
        const LineStart line = skip_indentation(text_, ++at);
        const char first = line.offset < text_.size() ? text_[line.offset] : '\n';
        if (line.indent > indents.back() || first == '\n' || first == '#') continue;
        const bool starts_statement = first == '@' || (is_word_byte(first) && !is_digit(first));
        return starts_statement && !is_continued(at) ? end_before(at) : std::nullopt;
      }
      if (c == 'c' && starts_class(text_, at)) return std::nullopt;
      if (c == 'c' || !is_tripled(at)) {
        ++at;
      } else if (read_line(start_of_line(text_, at))) {
        at = read_;
      } else {
        return std::nullopt;
      }
    }
    return end_before(text_.size());
  }

 private:
  [[nodiscard]] bool is_tripled(std::size_t at) const {
    return at + 2 < text_.size() && text_[at + 1] == text_[at] && text_[at + 2] == text_[at];
  }

  // Such a line may start inside a string.
  [[nodiscard]] bool is_continued(std::size_t line) const {
    return text_.substr(0, line).ends_with("\\\n");
  }

  // Reads a physical line, and those that its strings run on to. False if that cannot be done.
  bool read_line(std::size_t line) {
    if (is_continued(line)) return false;
    for (std::size_t at = line;;) {
      at = find_any<'\n', '#', '"', '\''>(text_, at);
      if (at == text_.size() || text_[at] == '\n' || text_[at] == '#') {
        std::size_t end = at;
        while (end > line && is_blank(text_[end - 1])) --end;
        if (end > line) code_end_ = end;
        read_ = find_any<'\n'>(text_, at);
        return true;
      }
      const StringEnd end = find_string_end(text_, at);
      if (!end.is_valid) return false;
      at = end.position;
    }
  }

  // Goes back over blank lines and comments to the last line of code.
  std::optional<BodyEnd> end_before(std::size_t next_line) {
    const std::size_t known_end = code_end_;
    for (std::size_t line = next_line; code_end_ == known_end && line > start_;) {
      line = start_of_line(text_, line - 1);
      if (line < known_end) break;
      if (!read_line(line)) return std::nullopt;
    }
    if (code_end_ == 0 || bytes::is_in<';', ':', '\\'>(text_[code_end_ - 1])) return std::nullopt;
    return BodyEnd{static_cast<Offset>(code_end_), next_line};
  }

  std::string_view text_;
  std::size_t start_;
  std::size_t read_ = 0;      // the end of the last line that was read
  std::size_t code_end_ = 0;  // in the last such line that held code
};

}  // namespace

std::optional<BodyEnd> find_body_end(std::string_view text, std::size_t start,
                                     std::span<const int> indents) {
  if (indents.size() > Columns().size() + 1) return std::nullopt;
  return BodyReader(text, start).run(indents);
}

bool may_hold_class(std::string_view text) {
  std::size_t at = find_text(text, kClass, 0);
  while (at < text.size() && !starts_class(text, at)) at = find_text(text, kClass, at + 1);
  return at < text.size();
}

}  // namespace reprlint::syntax
