#include "analyzer/syntax/lines.h"

#include <algorithm>

#include "analyzer/syntax/strings.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

template <char... More>
[[gnu::always_inline]] inline std::size_t find_structure(std::string_view text, std::size_t from,
                                                         int& depth) {
  return find_any_counting_brackets<'\n', '#', '"', '\'', '\\', More...>(text, from, depth);
}

}  // namespace

LineStart skip_indentation(std::string_view text, std::size_t line) {
  std::size_t i = skip_spaces(text, line);
  auto indent = static_cast<int>(i - line);
  for (; i < text.size() && is_blank(text[i]); ++i) {
    indent = text[i] == '\f' ? 0 : (text[i] == '\t' ? (indent | 7) : indent) + 1;
  }
  return {static_cast<Offset>(i), indent};
}

LineReader::LineReader(std::string_view text)
    : text_(text), spare_bytes_((4 * text.size()) + (std::size_t{1} << 20)) {}

std::optional<LineStart> LineReader::next() {
  int continued_indent = 0;
  while (position_ < text_.size()) {
    LineStart start = skip_indentation(text_, position_);
    if (start.offset == text_.size()) break;
    const char first = text_[start.offset];
    if (continued_indent != 0) start.indent = continued_indent;
    if (first == '\n') {
      position_ = start.offset + 1;
      continued_indent = 0;
    } else if (first == '#' || is_conflict_marker(position_)) {
      if (first != '#') report(position_, "a merge conflict");
      position_ = find_any<'\n'>(text_, start.offset);
    } else if (first == '\\' && text_.substr(start.offset).starts_with("\\\n")) {
      position_ = start.offset + 2;
      continued_indent = start.indent;
    } else {
      return start;
    }
  }
  return std::nullopt;
}

template <bool InDetail>
Line LineReader::scan(const LineStart& start) {
  const std::string_view text = text_;  // in registers, as a member could not be
  Line line{.span = {.begin = start.offset}};
  int depth = 0;
  std::size_t i = start.offset;
  while (true) {
    i = InDetail ? find_structure<'=', ';'>(text, i, depth) : find_structure(text, i, depth);
    if (i == text.size()) break;
    const char c = text[i];
    if (c == '\n' || c == '#') {
      if (depth <= 0) break;
      i = std::min((c == '#' ? find_any<'\n'>(text, i) : i) + 1, text.size());
      if (starts_statement(i)) break;
    } else if (c == '"' || c == '\'') {
      const StringEnd end = find_string_end(text, i);
      if (!end.is_valid) {
        report(i, "a string is not closed");
        return cut_short(start, i, end.position);
      }
      i = end.position;
    } else if (c == '\\') {
      i += 2;
    } else {
      note_mark(line, i++, depth);
    }
  }
  if (depth > 0) {
    report(start.offset, is_conflict_marker(i) ? "a merge conflict" : "a bracket is not closed");
    return cut_short(start, start.offset, i);
  }
  line.is_broken = depth < 0;
  if (line.is_broken) report(i, "a bracket is closed that was not opened");
  line.span.end = finish(start.offset, i);
  return line;
}

Line LineReader::read(const LineStart& start) { return scan<false>(start); }

Line LineReader::read_in_detail(const LineStart& start) { return scan<true>(start); }

void LineReader::report(std::size_t offset, std::string_view reason) {
  if (!problem_) problem_ = {static_cast<Offset>(offset), reason};
}

// Notes a `;` or an `=`.
void LineReader::note_mark(Line& line, std::size_t offset, int depth) const {
  const char before = offset > 0 ? text_[offset - 1] : '\0';
  if (text_[offset] == ';') {
    line.has_semicolon = true;
  } else if (before == ':') {
    line.has_walrus = true;
  } else if (depth == 0) {
    const bool is_shift = offset > 1 && text_[offset - 2] == before;
    const bool compares = before == '=' || before == '!' ||
                          ((before == '<' || before == '>') && !is_shift) ||
                          text_.substr(offset).starts_with("==");
    if (!compares) line.last_equals = static_cast<Offset>(offset);
  }
}

// Whether a physical line begins with what can never stand inside brackets.
bool LineReader::starts_statement(std::size_t line) const {
  const std::size_t first = skip_indentation(text_, line).offset;
  if (first == text_.size()) return false;
  if (text_[first] != 'd' && text_[first] != 'c') return is_conflict_marker(line);
  const std::string_view rest = text_.substr(first);
  return rest.starts_with("def ") || rest.starts_with("class ");
}

bool LineReader::is_conflict_marker(std::size_t line) const {
  if (line == text_.size()) return false;
  const char c = text_[line];
  if (!bytes::is_in<'<', '=', '>', '|'>(c)) return false;
  constexpr std::size_t kLength = 7;
  return static_cast<std::size_t>(std::ranges::count(text_.substr(line, kLength), c)) == kLength;
}

// Moves past the physical line that holds `end`, and returns where the code before that ends.
Offset LineReader::finish(Offset begin, std::size_t end) {
  position_ = end < text_.size() && text_[end] == '\n' ? end + 1 : find_any<'\n'>(text_, end);
  while (end > begin + 1) {
    if (text_[end - 1] == '\n' && text_[end - 2] == '\\' && end > begin + 2) {
      end -= 2;
    } else if (is_blank(text_[end - 1]) || text_[end - 1] == ';') {
      --end;
    } else {
      break;
    }
  }
  return static_cast<Offset>(end);
}

// Ends a broken line before the first physical line after `from` that does not look like its
// continuation.
Line LineReader::cut_short(const LineStart& start, std::size_t from, std::size_t searched_to) {
  std::size_t end = find_any<'\n'>(text_, from);
  std::size_t line_end = end;
  while (line_end + 1 < text_.size() && !starts_statement(line_end + 1)) {
    const LineStart next = skip_indentation(text_, line_end + 1);
    if (next.offset == text_.size()) break;
    const char first = text_[next.offset];
    line_end = find_any<'\n'>(text_, next.offset);
    if (first == '\n' || first == '#') continue;
    if (next.indent <= start.indent && first != ')' && first != ']' && first != '}') break;
    end = line_end;
  }

  const Line line{.span = {start.offset, finish(start.offset, end)}, .is_broken = true};
  const std::size_t wasted = std::max(searched_to, line_end) - end;
  if (wasted > spare_bytes_) {
    problem_->reason = "too many syntax errors; the rest of the file is skipped";
    position_ = text_.size();
  }
  spare_bytes_ -= std::min(wasted, spare_bytes_);
  return line;
}

}  // namespace reprlint::syntax
