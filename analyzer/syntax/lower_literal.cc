#include <algorithm>
#include <charconv>
#include <string>

#include "analyzer/syntax/lowering.h"
#include "analyzer/syntax/strings.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

using Type = Literal::Type;

// Joins adjacent literals into one Literal, or into one FormattedString if any has fields.
class StringBuilder {
 public:
  StringBuilder(Span span, LoweringContext& context) : span_(span), context_(context) {}

  // `token` is one whole, valid literal.
  void add(const Excerpt& token) {
    const std::size_t quote = word_at(token.text, 0).size();
    style_ = string_style(token.text, quote);
    has_fields_ |= style_.has_fields;
    std::size_t from = quote + style_.quote_size();
    const std::size_t end = token.text.size() - style_.quote_size();
    while (true) {
      const std::size_t stop =
          style_.has_fields ? find_field(token.text, from, style_).position : end;
      append_unescaped(pending_, token.text.substr(from, stop - from), style_);
      if (stop >= end) return;
      from = add_field(token, stop);
    }
  }

  const Expr* finish() {
    if (!has_fields_) return take_pending();
    if (!pending_.empty()) parts_.push_back(take_pending());
    return context_.arena.make(FormattedString{
        {ExprKind::kFormattedString, span_}, context_.arena.copy(parts_), style_.is_template});
  }

 private:
  // Returns where the field ends.
  std::size_t add_field(const Excerpt& token, std::size_t brace) {
    Field field = read_field(token.text, brace, style_);
    const auto part = [&](std::size_t end) {
      return token.text.substr(brace + 1, end - brace - 1);
    };
    if (field.label_end != 0) {
      pending_ += part(field.label_end);
      if (field.conversion == 0 && !field.has_format_spec) field.conversion = 'r';
    }
    if (!pending_.empty()) parts_.push_back(take_pending());

    const Offset begin = token.offset + static_cast<Offset>(brace);
    const Expr* value = Lowering::expression_of({part(field.expression_end), begin + 1}, context_);
    const Span where = context_.fixed_span.value_or(
        Span{begin, token.offset + static_cast<Offset>(field.end.position)});
    parts_.push_back(context_.arena.make(Interpolation{
        {ExprKind::kInterpolation, where}, value, field.conversion, field.has_format_spec}));
    return field.end.position;
  }

  const Expr* take_pending() {
    const std::string_view text = context_.arena.copy(std::string_view(pending_));
    pending_.clear();
    return context_.arena.make(
        Literal{{ExprKind::kLiteral, span_}, style_.is_bytes ? Type::kBytes : Type::kStr, 0, text});
  }

  Span span_;
  LoweringContext& context_;
  StringStyle style_;
  bool has_fields_ = false;
  std::string pending_;
  std::vector<const Expr*> parts_;
};

std::optional<std::int64_t> integer_value(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  int base = 10;
  if (digits.size() > 2 && digits[0] == '0') {
    const auto letter = static_cast<char>(digits[1] | 0x20);
    base = letter == 'x' ? 16 : (letter == 'o' ? 8 : (letter == 'b' ? 2 : 10));
  }
  std::int64_t value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] =
      std::from_chars(digits.data() + (base == 10 ? 0 : 2), last, value, base);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

}  // namespace

const Expr* Lowering::literal(const Item& item) {
  const auto constant = [&](Type type, std::int64_t value) {
    return make<Literal>(span(item), type, value, std::string_view());
  };
  if (item.symbol == Symbol::kNone) return constant(Type::kNone, 0);
  if (item.symbol == Symbol::kEllipsis) return constant(Type::kEllipsis, 0);
  if (item.symbol != Symbol::kLiteral)
    return constant(Type::kBool, item.symbol == Symbol::kTrue ? 1 : 0);

  const std::string_view source = text(item);
  if (source.ends_with('"') || source.ends_with('\'')) return string(item);
  const std::optional<std::int64_t> value = integer_value(source);
  return constant(value ? Type::kInt : Type::kOtherNumber, value.value_or(0));
}

const Expr* Lowering::string(const Item& item) {
  // Most are one literal with nothing to decode, and need no copy.
  const std::string_view source = text(item);
  if (!is_word_byte(source.front())) {
    const std::size_t quotes = string_style(source, 0).quote_size();
    const std::string_view body =
        source.substr(quotes, source.size() - std::min(2 * quotes, source.size()));
    const std::size_t special =
        source.front() == '"' ? find_any<'"', '\\'>(body, 0) : find_any<'\'', '\\'>(body, 0);
    if (special == body.size()) return make<Literal>(span(item), Type::kStr, 0, body);
  }
  StringBuilder builder(span(item), context_);
  const Offset begin = excerpt_.offset + extent(item).begin;
  Tokenizer tokens(text(item), 1);
  for (Token token = tokens.next(); token.kind == Token::Kind::kString; token = tokens.next()) {
    builder.add({token.text, begin + static_cast<Offset>(tokens.offset_of(token))});
  }
  return builder.finish();
}

}  // namespace reprlint::syntax
