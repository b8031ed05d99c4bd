#include "analyzer/syntax/repair.h"

#include <algorithm>
#include <utility>

#include "analyzer/syntax/limits.h"
#include "analyzer/syntax/strings.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

class Repairer {
 public:
  explicit Repairer(std::string_view text) : text_(text) {}

  Repaired statement(std::span<const Clause> clauses) && {
    for (const Clause& clause : clauses) {
      replace({copied_, clause.header.begin}, clause.is_case ? " " : "");
      add_header(clause.header, clauses.size() > 1 || !clause.block.empty());
      insert(clause.header.end, "\n");
    }
    return std::move(repaired_);
  }

  Repaired expression() && {
    const auto end = static_cast<Offset>(text_.size());
    insert(0, "(");
    add_enclosed({0, end});
    insert(end, ")\n");
    return std::move(repaired_);
  }

 private:
  // The header itself, or a bracket that is open.
  struct Level {
    char bracket = 0;
    bool is_parameter_list = false;
    bool is_in_annotation = false;
    int lambdas = 0;  // whose colon is still to come
  };

  // A reading of the tokens of a header, or of an f-string's field.
  struct Reading {
    Tokenizer tokens;
    Offset end;  // of the last token
    Token previous;
    Token token;
    std::string_view keyword;  // that starts a compound statement's header
  };

  void fail(Offset offset, std::string_view reason) {
    if (!repaired_.problem) repaired_.problem = {offset, reason};
  }

  [[nodiscard]] Span span_of(const Token& token) const {
    const auto begin = static_cast<Offset>(token.text.data() - text_.data());
    return {begin, begin + static_cast<Offset>(token.text.size())};
  }

  [[nodiscard]] Reading read(Span span, int depth) const {
    return {Tokenizer(text_.substr(span.begin, span.end - span.begin), depth), span.begin};
  }

  // Where a byte that has not been copied yet will be.
  [[nodiscard]] std::uint32_t position_of(Offset offset) const {
    return static_cast<std::uint32_t>(repaired_.code.size()) + (offset - copied_);
  }

  void replace(Span span, std::string_view code) {
    if (repaired_.problem) return;
    repaired_.code.append(text_.substr(copied_, span.begin - copied_)).append(code);
    copied_ = span.end;
    if (code.size() != span.end - span.begin) {
      repaired_.anchors.push_back({position_of(span.end), span.end});
    }
  }

  void insert(Offset offset, std::string_view code) { replace({offset, offset}, code); }

  // The grammar loses its place at a comment or a continuation line that is outdented.
  void join(Span gap) {
    if (gap.end - gap.begin > 1 || (gap.end > gap.begin && text_[gap.begin] != ' ')) {
      replace(gap, " ");
    }
  }

  bool advance(Reading& reading) {
    reading.previous = std::exchange(reading.token, reading.tokens.next());
    const Span span = span_of(reading.token);
    if (reading.token.kind == Token::Kind::kEnd) return false;
    join({std::exchange(reading.end, span.end), span.begin});
    if (awaits_operand_ != nullptr) awaits_operand_->back().position = position_of(span.begin);
    awaits_operand_ = nullptr;
    if (++tokens_ > kMaxTokens) fail(span.begin, "a statement is past the limit of 250,000 tokens");
    return !repaired_.problem;
  }

  void add_header(Span header, bool is_compound) {
    Reading reading = read(header, 0);
    levels_.assign(1, {});
    if (!advance(reading)) return fail(header.begin, kInvalidSyntax);
    const std::string_view first = reading.token.text;
    const Token second = reading.tokens.peek();
    // The grammar has a narrower syntax of its own for an alias, and analysis has no use for one.
    if (first == "type" && second.kind == Token::Kind::kName) return replace(header, "pass");
    if (is_compound || text_[header.end - 1] == ':') {
      reading.keyword = first == "async" ? second.text : first;
      if (first == "match" || first == "case") reading.token.kind = Token::Kind::kKeyword;
    }
    if (first == "lazy" && (second.text == "import" || second.text == "from")) {
      replace(span_of(reading.token), "");  // newer than the grammar
    } else {
      add_token(reading);
    }
    while (advance(reading)) add_token(reading);
    end_annotation(reading.end);
    if (levels_.size() > 1) fail(header.end, "a bracket is not closed");
  }

  // Code that is read as if it were in parentheses.
  void add_enclosed(Span span) {
    Reading reading = read(span, 1);
    const std::size_t outside = levels_.size();
    levels_.push_back({.bracket = '('});
    while (advance(reading)) {
      if (reading.tokens.depth() == 0) fail(reading.end, kInvalidSyntax);
      add_token(reading);
    }
    if (levels_.size() != outside + 1 || reading.end == span.begin) fail(span.end, kInvalidSyntax);
    levels_.resize(outside);
    join({reading.end, span.end});
  }

  void add_token(Reading& reading) {
    const Span span = span_of(reading.token);
    switch (reading.token.kind) {
      case Token::Kind::kNewline:
        return fail(span.end, "unexpected indentation");
      case Token::Kind::kInvalid:
        return fail(span.begin, kInvalidSyntax);
      case Token::Kind::kName:
        return add_name(reading, span);
      case Token::Kind::kString:
        return add_string(reading.token.text, span);
      case Token::Kind::kKeyword:
        return add_keyword(reading, span);
      case Token::Kind::kOperator:
        return add_operator(reading, span);
      case Token::Kind::kOpen:
        levels_.push_back({text_[span.begin], reading.keyword == "def" && levels_.size() == 1 &&
                                                  !levels_[0].is_in_annotation});
        if (levels_.size() > kMaxBrackets + 1) {
          fail(span.begin, "brackets are nested past the limit of 200");
        }
        return;
      case Token::Kind::kClose:
        end_annotation(span.begin);
        if (levels_.size() > 1) levels_.pop_back();
        return;
      default:
        return;
    }
  }

  void add_name(Reading& reading, Span span) {
    if (is_misread_name(reading.token.text)) replace({span.begin, span.begin + 1}, "X");
    const bool is_defined = reading.previous.text == "def" || reading.previous.text == "class";
    if (!is_defined || reading.tokens.peek().text != "[") return;
    // Type parameters: the grammar knows no defaults for them, and analysis has no use for them.
    Token last = reading.tokens.next();
    while (reading.tokens.depth() > 0 && last.kind != Token::Kind::kEnd)
      last = reading.tokens.next();
    reading.end = span_of(last).end;
    replace({span.end, reading.end}, "");
  }

  void add_string(std::string_view literal, Span span) {
    tokens_ += static_cast<std::size_t>(std::ranges::count(literal, '\\'));
    if (tokens_ > kMaxTokens) fail(span.begin, "a statement is past the limit of 250,000 tokens");
    const std::size_t quote = word_at(literal, 0).size();
    const StringStyle style = string_style(literal, quote);
    if (!style.has_fields) return;
    const auto at = [&](std::size_t index) { return span.begin + static_cast<Offset>(index); };
    if (style.is_template) replace({span.begin, at(quote)}, style.is_raw ? "rf" : "f");
    std::size_t brace = find_field(literal, quote + style.quote_size(), style).position;
    while (literal[brace] == '{' && !repaired_.problem) {
      const Field field = read_field(literal, brace, style);
      add_enclosed({at(brace + 1), at(field.expression_end)});
      // The grammar reads `{a:=10}` as a walrus. Analysis asks only whether there is a format.
      if (field.spec != 0) replace({at(field.spec), at(field.end.position - 1)}, "");
      brace = find_field(literal, field.end.position, style).position;
    }
  }

  void add_keyword(const Reading& reading, Span span) {
    const std::string_view word = reading.token.text;
    if (word == "lambda") ++levels_.back().lambdas;
    // The grammar also takes `await` for a name.
    if (word == "await") replace(span, "~");
    // It binds `as` more tightly than a conditional or a lambda before it.
    if (word == "as" && (reading.keyword == "with" || reading.keyword == "except")) {
      take_out(span, ",", repaired_.as_targets);
    }
  }

  void add_operator(const Reading& reading, Span span) {
    const std::string_view op = reading.token.text;
    const Level& level = levels_.back();
    const bool is_prefix = !reading.previous.ends_operand();
    if (op == ":") {
      add_colon(reading, span);
    } else if (op == "->") {
      begin_annotation(reading, span.end);
    } else if ((op == "," || op == "=") && level.lambdas == 0) {
      end_annotation(span.begin);
    } else if (op == "&" || op == "^") {
      // The grammar has the precedence of these two the wrong way round.
      replace(span, op == "&" ? "^" : "&");
    } else if (op == "*" && is_prefix && reading.previous.text != "import" &&
               reading.tokens.peek().text != ",") {
      // It binds the star of `[*a.b()]` to `a`, and rejects that of `x[*(1, 2)]`.
      take_out(span, " ", repaired_.stars);
    } else if (op == "**" && is_prefix && level.bracket == '{' && level.lambdas == 0) {
      // It rejects `{**a for a in b}`. As a key, the stars fit in a comprehension.
      replace(span, "0:");
    }
  }

  void add_colon(const Reading& reading, Span span) {
    Level& level = levels_.back();
    if (level.lambdas > 0) {
      --level.lambdas;
    } else if (level.bracket == 0 && !reading.keyword.empty()) {
      end_annotation(span.begin);
    } else if (level.bracket == 0 || level.is_parameter_list) {
      begin_annotation(reading, span.end);
    }
  }

  // The grammar has a narrower syntax of its own for annotations, which parentheses switch off.
  // It reads a lone name or literal well enough.
  void begin_annotation(const Reading& reading, Offset offset) {
    constexpr std::string_view kEnds[] = {",", ")", "=", ":", ""};
    Tokenizer ahead = reading.tokens;
    if (ahead.next().is_atom() && is_one_of(ahead.next().text, kEnds)) return;
    if (!std::exchange(levels_.back().is_in_annotation, true)) insert(offset, "(");
  }

  void end_annotation(Offset offset) {
    if (std::exchange(levels_.back().is_in_annotation, false)) insert(offset, ")");
  }

  // Notes the token against the one that follows it.
  void take_out(Span span, std::string_view code, std::vector<Anchor>& taken) {
    replace(span, code);
    taken.push_back({position_of(span.end), span.begin});
    awaits_operand_ = &taken;
  }

  std::string_view text_;
  Repaired repaired_{.anchors = {{0, 0}}};
  Offset copied_ = 0;  // the text before this is in the code
  std::size_t tokens_ = 0;
  std::vector<Level> levels_ = {{}};
  std::vector<Anchor>* awaits_operand_ = nullptr;
};

}  // namespace

bool is_misread_name(std::string_view name) {
  constexpr std::string_view kNames[] = {"type", "print", "exec",      "match",
                                         "case", "_",     "__future__"};
  return is_one_of(name, kNames);
}

Offset Repaired::origin(std::uint32_t position) const {
  const Anchor& anchor = *(std::ranges::upper_bound(anchors, position, {}, &Anchor::position) - 1);
  return anchor.offset + (position - anchor.position);
}

Repaired repair_statement(std::string_view text, std::span<const Clause> clauses) {
  return Repairer(text).statement(clauses);
}

Repaired repair_expression(std::string_view text) { return Repairer(text).expression(); }

}  // namespace reprlint::syntax
