#include "analyzer/scan/comments.h"

#include <re2/re2.h>

#include <algorithm>
#include <string_view>

#include "analyzer/syntax/skim.h"
#include "analyzer/syntax/strings.h"
#include "common/support/bytes.h"

namespace reprlint::scan {
namespace {

const RE2& directive_pattern() {
  static const RE2 pattern(R"((?i)#\s*reprlint\s*:\s*ignore\s*(?:\[([^\]]*)\]|(#|$|\s-)))");
  return pattern;
}

std::vector<std::string> selectors_in(std::string_view comment) {
  static const RE2 word(R"(([^\s,]+))");
  std::vector<std::string> selectors;
  re2::StringPiece rest(comment.data(), comment.size());
  for (re2::StringPiece listed; RE2::FindAndConsume(&rest, directive_pattern(), &listed);) {
    if (listed.data() == nullptr) selectors.emplace_back("ALL");
    for (std::string selector; RE2::FindAndConsume(&listed, word, &selector);) {
      selectors.push_back(selector);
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

std::vector<Directive> find_directives(const workspace::SourceText& source) {
  static const RE2 name("(?i)reprlint", RE2::Latin1);
  const std::string_view text = source.text();
  std::vector<Directive> directives;
  if (!RE2::PartialMatch({text.data(), text.size()}, name)) return directives;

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
