#include "analyzer/syntax/skim.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "analyzer/syntax/bodies.h"
#include "analyzer/syntax/limits.h"
#include "analyzer/syntax/lines.h"
#include "analyzer/syntax/strings.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

bool starts_clause(std::string_view word) {
  constexpr std::string_view kWords[] = {"if",      "elif", "else", "try",   "except",
                                         "finally", "with", "for",  "while", "async"};
  return is_one_of(word, kWords);
}

// What gives away nearly every Python 2 file.
bool is_print_statement(std::string_view line) {
  constexpr std::string_view kStart = "print ";
  return line.starts_with(kStart) && Tokenizer(line.substr(kStart.size())).next().is_atom();
}

class Skimmer {
 public:
  Skimmer(std::string_view text, Care care) : text_(text), care_(care), lines_(text) {
    pieces_.reserve(std::min<std::size_t>(text.size() / 128, 2048));
  }

  Skimmed run() && {
    while (const std::optional<LineStart> start = lines_.next()) {
      const bool is_opaque = is_in_function(*start) && !may_define(start->offset);
      const Line line = is_opaque ? lines_.read(*start) : lines_.read_in_detail(*start);
      if (is_print_statement(view(line.span))) lines_.report(start->offset, "Python 2 syntax");
      // A stray line must not take the rest of a class out of it.
      if (line.is_broken && !may_define(start->offset) && start->indent == 0) continue;
      const bool is_placed = place(*start, line);
      if (is_placed && !is_opaque) add_line(*start, line);
      if (!is_placed || is_opaque) decorators_.reset();
      last_end_ = line.span.end;
      if (care_ == Care::kSkipsBodies) {
        if (lines_.problem()) break;
        if (is_placed && !is_opaque) skip_body(line);
      }
    }
    if (expects_block_) lines_.report(last_end_, "expected an indented block");
    close_blocks(0);
    return {std::move(pieces_), lines_.problem()};
  }

 private:
  // A piece whose body is being read.
  struct Block {
    std::uint32_t piece;
    int header_indent;
    int body_indent = -1;  // until its first line is met
  };

  [[nodiscard]] std::string_view view(Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  [[nodiscard]] Span span_of(std::string_view part) const {
    const auto begin = static_cast<Offset>(part.data() - text_.data());
    return {begin, begin + static_cast<Offset>(part.size())};
  }

  [[nodiscard]] bool is_in_function(const LineStart& start) const {
    for (const Block& block : blocks_ | std::views::reverse) {
      if (block.header_indent < start.indent)
        return pieces_[block.piece].kind == Piece::Kind::kFunction;
    }
    return false;
  }

  [[nodiscard]] bool may_define(Offset offset) const {
    const std::string_view rest = text_.substr(offset);
    return rest.starts_with('@') || rest.starts_with("def") || rest.starts_with("class") ||
           rest.starts_with("async");
  }

  void skip_body(const Line& line) {
    if (!expects_block_ || pieces_.empty()) return;
    const Piece& last = pieces_.back();
    if (last.kind != Piece::Kind::kFunction || last.header.end != line.span.end) return;
    if (const std::optional<BodyEnd> end = find_body_end(text_, lines_.position(), indents_)) {
      lines_.move_to(end->next_line);
      last_end_ = end->code;
      expects_block_ = false;
    }
  }

  void close_blocks(int indent) {
    for (; !blocks_.empty() && blocks_.back().header_indent >= indent; blocks_.pop_back()) {
      pieces_[blocks_.back().piece].span.end = last_end_;
    }
  }

  // Closes the blocks that end before this line. False if it belongs to no block that we know.
  bool place(const LineStart& start, const Line& line) {
    if (!check_indentation(start, line)) return false;
    close_blocks(start.indent);
    if (blocks_.empty()) return start.indent == 0;
    Block& block = blocks_.back();
    if (block.body_indent < 0) block.body_indent = start.indent;
    return start.indent <= block.body_indent || pieces_[block.piece].kind == Piece::Kind::kFunction;
  }

  // False if the line is nested past the limit.
  bool check_indentation(const LineStart& start, const Line& line) {
    const bool is_deeper = start.indent > indents_.back();
    if (is_deeper != expects_block_) {
      lines_.report(start.offset,
                    is_deeper ? "unexpected indentation" : "expected an indented block");
    }
    expects_block_ = text_[line.span.end - 1] == ':';
    while (start.indent < indents_.back()) indents_.pop_back();
    if (start.indent == indents_.back()) return true;
    if (!is_deeper) lines_.report(start.offset, "the indentation matches no outer level");
    if (indents_.size() > kMaxIndentation) {
      lines_.report(start.offset, "indented past the limit of 100 levels");
      return false;
    }
    indents_.push_back(start.indent);
    return true;
  }

  void add_line(const LineStart& start, const Line& line) {
    if (text_[start.offset] == '@') {
      if (!decorators_) decorators_ = start.offset;
      return;
    }
    Piece piece{.kind = Piece::Kind::kSimple, .parent = parent(), .span = line.span};
    const std::string_view word = word_at(text_, start.offset);
    if (word == "def" || word == "class" || word == "async") read_definition(piece);
    const std::optional<Offset> decorators = std::exchange(decorators_, std::nullopt);

    if (piece.kind != Piece::Kind::kSimple) {
      piece.span.begin = decorators.value_or(start.offset);
      open_block(piece, start, line);
    } else if (is_in_function(start)) {
      return;
    } else if (expects_block_ || starts_clause(word) || (word == "case" && is_in_match())) {
      piece.kind = Piece::Kind::kClause;
      piece.name = span_of(word);
      open_block(piece, start, line);
    } else {
      add_simple_statements(line);
    }
  }

  void read_definition(Piece& piece) const {
    Tokenizer tokens(text_.substr(piece.span.begin));
    Token keyword = tokens.next();
    if (keyword.text == "async") keyword = tokens.next();
    const Token name = tokens.next();
    if (name.kind != Token::Kind::kName || (keyword.text != "def" && keyword.text != "class"))
      return;
    piece.kind = keyword.text == "def" ? Piece::Kind::kFunction : Piece::Kind::kClass;
    piece.name = span_of(name.text);
  }

  void open_block(Piece piece, const LineStart& start, const Line& line) {
    piece.header = line.span;
    if (!expects_block_ && !line.is_broken) {
      Tokenizer tokens(view(line.span));
      const Token colon = take_header(tokens);
      if (colon.ends_line()) lines_.report(line.span.end, "expected `:`");
      piece.header.end = span_of(colon.text).end;
    }
    blocks_.push_back({static_cast<std::uint32_t>(pieces_.size()), start.indent});
    pieces_.push_back(piece);
    if (piece.header.end < line.span.end && piece.kind != Piece::Kind::kFunction) {
      split_statements({piece.header.end, line.span.end});
    }
  }

  void add_simple_statements(const Line& line) {
    if (line.has_semicolon) {
      split_statements(line.span);
    } else {
      add_simple(line.span, line.last_equals, line.has_walrus);
    }
  }

  void split_statements(Span span) {
    Tokenizer tokens(view(span));
    for (Token token = tokens.next(); !token.ends_line(); token = tokens.next()) {
      Span statement = span_of(token.text);
      Offset last_equals = 0;
      bool has_walrus = false;
      for (; !token.ends_line() && token.text != ";"; token = tokens.next()) {
        statement.end = span_of(token.text).end;
        has_walrus |= token.text == ":=";
        if (tokens.depth() == 0 && token.text.ends_with('=')) last_equals = statement.end - 1;
      }
      if (text_[statement.begin] != ';') add_simple(statement, last_equals, has_walrus);
    }
  }

  void add_simple(Span span, Offset last_equals, bool has_walrus) {
    if (last_equals == 0 && !has_walrus && starts_with_string(view(span))) return;
    pieces_.push_back({.kind = Piece::Kind::kSimple,
                       .has_walrus = has_walrus,
                       .parent = parent(),
                       .span = span,
                       .targets_end = last_equals});
  }

  static bool starts_with_string(std::string_view statement) {
    const std::string_view prefix = word_at(statement, 0);
    statement.remove_prefix(prefix.size());
    return (statement.starts_with('"') || statement.starts_with('\'')) &&
           (prefix.empty() || is_string_prefix(prefix));
  }

  [[nodiscard]] std::uint32_t parent() const {
    return blocks_.empty() ? Piece::kModule : blocks_.back().piece;
  }

  [[nodiscard]] bool is_in_match() const {
    return !blocks_.empty() && pieces_[parent()].kind == Piece::Kind::kClause &&
           view(pieces_[parent()].name) == "match";
  }

  std::string_view text_;
  Care care_;
  LineReader lines_;
  std::vector<Piece> pieces_;
  std::vector<Block> blocks_;
  std::vector<int> indents_ = {0};  // of every open block, those inside functions too
  bool expects_block_ = false;
  std::optional<Offset> decorators_;  // where those of the coming definition begin
  Offset last_end_ = 0;
};

}  // namespace

Skimmed skim(std::string_view text, Care care) {
  Skimmed skimmed = Skimmer(text, care).run();
  // The problem may come of a body whose end was mistaken.
  const bool is_in_doubt = skimmed.problem && care == Care::kSkipsBodies;
  return is_in_doubt ? Skimmer(text, Care::kReadsEveryLine).run() : std::move(skimmed);
}

}  // namespace reprlint::syntax
