#include "analyzer/scan/comments.h"

#include <algorithm>
#include <functional>
#include <string_view>

#include "analyzer/syntax/skim.h"
#include "analyzer/syntax/strings.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::scan {
namespace {

// Removes blanks and then `word`, in any case.
bool take_word(std::string_view& text, std::string_view word) {
  take_while(text, is_blank);
  if (!std::ranges::equal(text.substr(0, word.size()), word, {}, ascii_lower)) return false;
  text.remove_prefix(word.size());
  return true;
}

// Removes all up to the end of the next `# reprlint: ignore`. False if there is none.
bool take_directive(std::string_view& text) {
  for (std::size_t at = 0; (at = find_any<'#'>(text, 0)) < text.size();) {
    text.remove_prefix(at + 1);
    if (take_word(text, "reprlint") && take_word(text, ":") && take_word(text, "ignore"))
      return true;
  }
  return false;
}

// A directive goes on with a list in brackets, another comment, a reason after a dash, or nothing.
std::vector<std::string> selectors_in(std::string_view comment) {
  const auto is_gap = [](char c) { return is_blank(c) || c == ','; };
  const std::size_t after_lists = comment.size() - (comment.rfind(']') + 1);
  std::vector<std::string> selectors;
  while (take_directive(comment)) {
    const bool has_blank = !take_while(comment, is_blank).empty();
    if (comment.empty() || comment[0] == '#' || (has_blank && comment[0] == '-')) {
      selectors.emplace_back("ALL");
    } else if (comment.size() > after_lists && take_prefix(comment, "[")) {
      std::string_view listed = take_until(comment, ']');
      for (take_while(listed, is_gap); !listed.empty(); take_while(listed, is_gap)) {
        selectors.emplace_back(take_while(listed, std::not_fn(is_gap)));
      }
    }
  }
  return selectors;
}

// A formatter may leave a comment on any line of a header that it wraps.
void widen(Directive& directive, std::size_t offset, const workspace::SourceText& source,
           const syntax::Skimmed& skimmed) {
  using Kind = syntax::Piece::Kind;
  const std::size_t line_start = start_of_line(source.text(), offset);
  for (const syntax::Piece& piece : skimmed.pieces) {
    if (piece.kind != Kind::kFunction && piece.kind != Kind::kClass) continue;
    if (offset < piece.span.begin || line_start >= piece.header.end) continue;
    const std::size_t end = piece.kind == Kind::kFunction ? piece.span.end : piece.header.end;
    directive.first_line = source.position(piece.span.begin).line;
    directive.last_line = std::max(directive.last_line, source.position(end - 1).line);
    return;
  }
}

}  // namespace

bool may_hold_directive(std::string_view text) { return take_directive(text); }

std::vector<Directive> find_directives(const workspace::SourceText& source) {
  const std::string_view text = source.text();
  std::vector<Directive> directives;
  if (!may_hold_directive(text)) return directives;

  const syntax::Skimmed skimmed = syntax::skim(text);
  for (std::size_t at = 0; (at = find_any<'#', '"', '\''>(text, at)) < text.size();) {
    if (text[at] != '#') {
      at = std::max(syntax::find_string_end(text, at).position, at + 1);
      continue;
    }
    const std::string_view comment = text.substr(at, find_any<'\n'>(text, at) - at);
    for (std::string& selector : selectors_in(comment)) {
      const workspace::Position start = source.position(at);
      directives.push_back({.selector = std::move(selector),
                            .place = {.line = start.line,
                                      .column = start.column,
                                      .end_column = start.column + count_characters(comment),
                                      .source = std::string(source.line_at(at)),
                                      .cell = start.cell},
                            .first_line = start.line,
                            .last_line = start.line});
      widen(directives.back(), at, source, skimmed);
    }
    at += comment.size();
  }
  return directives;
}

}  // namespace reprlint::scan
