#include "analyzer/syntax/clauses.h"

#include <optional>

#include "analyzer/syntax/lines.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

constexpr std::string_view kFirstClauses[] = {"def", "class", "if",    "for",
                                              "try", "with",  "while", "async"};
constexpr std::string_view kLaterClauses[] = {"elif", "else", "except", "finally"};

class Splitter {
 public:
  explicit Splitter(std::string_view text) : text_(text), lines_(text) { advance(); }

  std::vector<Clause> clauses() && {
    std::vector<Clause> clauses;
    for (int case_indent = -1; start_;) {
      const bool is_case = case_indent >= 0;
      const int indent = start_->indent;
      Clause& clause = clauses.emplace_back(Clause{line_.span, {}, is_case});
      const bool has_block = ends_in_colon();
      const bool is_match = !is_case && word() == "match";
      if (!has_block && text_[line_.span.begin] != '@') split_at_colon(clause);
      advance();
      if (!has_block || !start_) continue;
      if (is_match) {
        case_indent = start_->indent;
      } else if (start_->indent > indent) {
        clause.block = block(start_->indent, case_indent);
      }
    }
    return clauses;
  }

  // Reads statements up to the next clause of the statement that holds them.
  std::vector<Span> block(int indent, int case_indent = -1) {
    std::vector<Span> statements;
    for (bool is_decorated = false; start_; advance()) {
      const bool is_later_clause = is_one_of(word(), kLaterClauses);
      if (start_->indent <= case_indent || (start_->indent < indent && is_later_clause)) break;
      if (!statements.empty() && (start_->indent > indent || is_later_clause || is_decorated)) {
        statements.back().end = line_.span.end;
      } else if (line_.has_semicolon && !is_one_of(word(), kFirstClauses)) {
        split_at_semicolons(line_.span, statements);
      } else {
        statements.push_back(line_.span);
      }
      is_decorated = text_[line_.span.begin] == '@';
    }
    return statements;
  }

 private:
  void advance() {
    start_ = lines_.next();
    if (start_) line_ = lines_.read_in_detail(*start_);
  }

  [[nodiscard]] std::string_view word() const { return word_at(text_, line_.span.begin); }
  [[nodiscard]] bool ends_in_colon() const { return text_[line_.span.end - 1] == ':'; }

  [[nodiscard]] Tokenizer tokens_of(Span span) const {
    return Tokenizer(text_.substr(span.begin, span.end - span.begin));
  }

  [[nodiscard]] Offset start_of(const Token& token) const {
    return static_cast<Offset>(token.text.data() - text_.data());
  }

  // For a block on its header's own line.
  void split_at_colon(Clause& clause) const {
    Tokenizer tokens = tokens_of(line_.span);
    const Token colon = take_header(tokens);
    if (colon.ends_line()) return;
    clause.header.end = start_of(colon) + 1;
    split_at_semicolons({clause.header.end, line_.span.end}, clause.block);
  }

  void split_at_semicolons(Span line, std::vector<Span>& statements) const {
    Tokenizer tokens = tokens_of(line);
    bool is_first = true;
    for (Token token = tokens.next(); !token.ends_line(); token = tokens.next()) {
      if (is_first) statements.push_back({start_of(token), start_of(token)});
      is_first = token.text == ";";
      if (!is_first)
        statements.back().end = start_of(token) + static_cast<Offset>(token.text.size());
    }
  }

  std::string_view text_;
  LineReader lines_;
  std::optional<LineStart> start_;  // of the current line, unless the text has ended
  Line line_;
};

}  // namespace

std::vector<Clause> split_clauses(std::string_view statement) {
  const std::string_view word = word_at(statement, 0);
  Tokenizer tokens(statement);
  const bool is_compound =
      statement.starts_with('@') || is_one_of(word, kFirstClauses) ||
      (word == "match" && !take_header(tokens).ends_line() && tokens.next().ends_line());
  if (is_compound) return Splitter(statement).clauses();
  return {{.header = {0, static_cast<Offset>(statement.size())}}};
}

std::vector<Span> split_module(std::string_view text) { return Splitter(text).block(0); }

}  // namespace reprlint::syntax
