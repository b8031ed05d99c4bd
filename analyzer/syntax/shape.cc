#include "analyzer/syntax/shape.h"

#include <algorithm>
#include <utility>

#include "analyzer/syntax/limits.h"
#include "analyzer/syntax/lines.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

using Kind = Token::Kind;

// Only these may be mistaken for one token when they meet.
bool needs_space(char last, char first) {
  const auto is_operator = [](char c) {
    return bytes::is_in<'+', '-', '*', '/', '%', '&', '|', '^', '~', '<', '>', '=', '!', ':', '@'>(
        c);
  };
  if (last == '0' && first == '.') return true;
  if (last == '.') return first == '.' || first == '0';
  return (is_word_byte(last) && is_word_byte(first)) || (is_operator(last) && is_operator(first));
}

class Shaper {
 public:
  Shaper(std::string_view text, int depth) : text_(text), tokens_(text, depth) {
    constexpr std::size_t kUsualLimit = 1024;
    shape_.code.reserve(kUsualLimit);
    shape_.origins.reserve(kUsualLimit);
    levels_.reserve(4);
  }

  Shape statement() && {
    levels_.emplace_back();
    for (advance(); token_.kind != Kind::kEnd && !shape_.problem; advance()) {
      if (previous_.ends_line() && token_.kind != Kind::kNewline) indent();
      if (starts_statement_ && token_.kind != Kind::kNewline) begin_statement();
      add_token();
    }
    end_annotation();
    if (levels_.size() > 1) fail("a bracket is not closed");
    if (previous_.text == ":") insert("pass");
    insert("\n");
    return std::move(shape_);
  }

  Shape expression() && {
    levels_ = {{}, {.bracket = '('}};
    insert("(");
    for (advance(); token_.kind != Kind::kEnd && !shape_.problem; advance()) {
      if (tokens_.depth() == 0) fail(kInvalidSyntax);
      add_token();
    }
    if (levels_.size() != 2 || shape_.code == "(") fail(kInvalidSyntax);
    insert(")\n");
    return std::move(shape_);
  }

 private:
  // The statement itself, or a bracket that is open.
  struct Level {
    char bracket = 0;
    bool is_parameter_list = false;
    bool is_in_annotation = false;
    int lambdas = 0;  // whose colon is still to come
  };

  struct Block {
    int indent;
    bool is_match;
  };

  void advance() {
    previous_ = std::exchange(token_, tokens_.next());
    if (++token_count_ > kMaxTokens) fail("a statement is past the limit of 250,000 tokens");
  }

  // Drops the current token. The one before it stays the previous one.
  void skip() { token_ = tokens_.next(); }

  void fail(std::string_view reason) {
    if (!shape_.problem) shape_.problem = {span().begin, reason};
  }

  [[nodiscard]] Span span() const {
    const auto begin = static_cast<Offset>(tokens_.offset_of(token_));
    return {begin, begin + static_cast<Offset>(token_.text.size())};
  }

  void append(std::string_view code, const Origin& origin) {
    if (!shape_.code.empty() && !code.empty() && needs_space(shape_.code.back(), code[0])) {
      shape_.code += ' ';
      shape_.origins.push_back({.span = {written_end_, written_end_}});
    }
    for (const char c : code) {
      shape_.code += c;
      shape_.origins.push_back(origin);
    }
  }

  void insert(std::string_view code) { append(code, {.span = {written_end_, written_end_}}); }

  // Writes `code` for the current token.
  void write(std::string_view code) {
    lead_.span = span();
    append(code, std::exchange(lead_, {}));
    written_end_ = span().end;
  }

  // One space a level: the grammar's scanner keeps a column in a byte, and miscounts tabs.
  void indent() {
    const std::size_t line = start_of_line(text_, span().begin);
    if (line == 0) return;
    const int column = skip_indentation(text_, line).indent;
    if (shape_.code.ends_with(":\n")) {
      if (!blocks_.empty() && column <= blocks_.back().indent) fail("expected an indented block");
      blocks_.push_back({column, keyword_ == "match"});
      if (blocks_.size() > kMaxIndentation) fail("indented past the limit of 100 levels");
    } else if (!blocks_.empty()) {
      while (!blocks_.empty() && column < blocks_.back().indent) blocks_.pop_back();
      if (column != (blocks_.empty() ? 0 : blocks_.back().indent)) fail("unexpected indentation");
    }
    shape_.code.append(blocks_.size(), ' ');
    shape_.origins.resize(shape_.code.size(), {.span = {written_end_, written_end_}});
  }

  // Tells a compound statement from a simple one, and a soft keyword from a name.
  void begin_statement() {
    constexpr std::string_view kHeaders[] = {"def", "class",  "if",      "elif", "else", "for",
                                             "try", "except", "finally", "with", "while"};
    starts_statement_ = false;
    keyword_ = token_.text == "async" ? tokens_.peek().text : token_.text;
    is_in_header_ = token_.kind == Kind::kKeyword && is_one_of(keyword_, kHeaders);
    if (keyword_ == "lazy" && (tokens_.peek().text == "import" || tokens_.peek().text == "from")) {
      lead_ = {.lead_begin = span().begin, .lead = Origin::Lead::kLazy};
      skip();
    } else if (keyword_ == "type" && tokens_.peek().kind == Kind::kName) {
      skip_type_alias();
    } else if ((keyword_ == "match" && has_block()) ||
               (keyword_ == "case" && !blocks_.empty() && blocks_.back().is_match)) {
      token_.kind = Kind::kKeyword;
      is_in_header_ = true;
    }
  }

  [[nodiscard]] bool has_block() const {
    Tokenizer ahead = tokens_;
    return !take_header(ahead).ends_line() && ahead.next().ends_line();
  }

  // Writes `pass` for it, and leaves what ends it as the current token.
  void skip_type_alias() {
    const Offset begin = span().begin;
    while (!tokens_.peek().ends_line() && tokens_.peek().text != ";") skip();
    append("pass", {.span = {begin, span().end}});
    written_end_ = span().end;
    skip();
  }

  void add_token() {
    switch (token_.kind) {
      case Kind::kEnd:
        return;
      case Kind::kInvalid:
        return fail(kInvalidSyntax);
      case Kind::kNewline:
        return end_statement("\n");
      case Kind::kName:
        return add_name();
      case Kind::kString:
        // Adjacent literals are one.
        if (previous_.kind != Kind::kString) return write("0");
        shape_.origins.back().span.end = written_end_ = span().end;
        return;
      case Kind::kNumber:
        return write("0");
      case Kind::kKeyword:
        return add_keyword();
      case Kind::kOpen:
        return open_bracket();
      case Kind::kClose:
        end_annotation();
        if (levels_.size() > 1) levels_.pop_back();
        return write(token_.text);
      case Kind::kConstant:
        return write(token_.text);
      case Kind::kOperator:
        return add_operator();
    }
  }

  void end_statement(std::string_view code) {
    end_annotation();
    levels_.back().lambdas = 0;
    starts_statement_ = true;
    insert(code);
  }

  void add_name() {
    write("a");
    if (previous_.text != "def" && previous_.text != "class") return;
    awaits_parameters_ = previous_.text == "def";
    // Type parameters: the grammar knows no defaults for them, and analysis has no use for them.
    if (tokens_.peek().text != "[") return;
    const int depth = tokens_.depth();
    Token skipped = tokens_.next();
    while (tokens_.depth() > depth && skipped.kind != Kind::kEnd) skipped = tokens_.next();
  }

  void add_keyword() {
    if (token_.text == "lambda") ++levels_.back().lambdas;
    if (token_.text == "as" && is_in_header_ && (keyword_ == "with" || keyword_ == "except")) {
      insert(",");
      lead_ = {.lead_begin = span().begin, .lead = Origin::Lead::kAs};
    } else {
      // The grammar also takes `await` for a name.
      write(token_.text == "await" ? "~" : token_.text);
    }
  }

  void open_bracket() {
    write(token_.text);
    levels_.push_back({token_.text[0], std::exchange(awaits_parameters_, false)});
    if (levels_.size() > kMaxBrackets + 1) fail("brackets are nested past the limit of 200");
  }

  void add_operator() {
    const std::string_view op = token_.text;
    const Level& level = levels_.back();
    if (op == ".") return write(op);
    if (op == ":") return add_colon();
    if (op == ":=" && previous_.kind == Kind::kName) return add_walrus();
    // The grammar has the precedence of these two the wrong way round.
    if (op == "&" || op == "^") return write(op == "&" ? "^" : "&");
    if (op == ";") return end_statement(";");
    if ((op == "," || op == "=") && level.lambdas == 0) end_annotation();

    const bool is_prefix = !previous_.ends_operand();
    if (op == "*" && is_prefix && previous_.text != "import" && tokens_.peek().text != ",") {
      lead_ = {.lead_begin = span().begin, .lead = Origin::Lead::kStar};
    } else if (op == "**" && is_prefix && level.bracket == '{' && level.lambdas == 0) {
      // As a key, it fits in comprehensions and patterns too.
      write("0");
      insert(":");
    } else {
      write(op);
      if (op == "->") begin_annotation();
    }
  }

  // The grammar ends `a := b if c else d` after `b`. `lambda a:` binds as loosely as it should.
  void add_walrus() {
    const Origin name = shape_.origins.back();
    shape_.code.pop_back();
    shape_.origins.pop_back();
    append("lambda a", name);
    write(":");
  }

  void add_colon() {
    Level& level = levels_.back();
    if (level.lambdas > 0) {
      --level.lambdas;
      write(":");
    } else if (level.bracket == 0 && is_in_header_) {
      end_annotation();
      write(":");
      is_in_header_ = false;
      starts_statement_ = true;
    } else {
      write(":");
      if (level.bracket == 0 || level.is_parameter_list) begin_annotation();
    }
  }

  // The grammar has a narrower syntax of its own for annotations, which parentheses switch off.
  void begin_annotation() {
    if (!std::exchange(levels_.back().is_in_annotation, true)) insert("(");
  }

  void end_annotation() {
    if (std::exchange(levels_.back().is_in_annotation, false)) insert(")");
  }

  std::string_view text_;
  Tokenizer tokens_;
  Token token_;
  Token previous_;
  std::size_t token_count_ = 0;
  Shape shape_;
  Offset written_end_ = 0;
  Origin lead_;  // for the next token written
  std::vector<Level> levels_;
  std::vector<Block> blocks_;
  std::string_view keyword_;  // the statement's first word, `async` aside
  bool starts_statement_ = true;
  bool is_in_header_ = false;
  bool awaits_parameters_ = false;
};

}  // namespace

Problem Shape::problem_at(std::size_t position) const {
  return {origins[std::min(position, origins.size() - 1)].span.begin, kInvalidSyntax};
}

Shape shape_of_statement(std::string_view text) { return Shaper(text, 0).statement(); }

Shape shape_of_expression(std::string_view text) { return Shaper(text, 1).expression(); }

}  // namespace reprlint::syntax
