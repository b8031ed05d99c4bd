#include <algorithm>
#include <charconv>
#include <string>

#include "analyzer/syntax/lowering.h"
#include "analyzer/syntax/strings.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

using Type = Literal::Type;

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
  if (item.symbol == Symbol::kString) return string(item, {&item, 1});
  if (item.symbol == Symbol::kStrings) return string(item, item.children);
  if (item.symbol == Symbol::kNone) return constant(Type::kNone, 0);
  if (item.symbol == Symbol::kEllipsis) return constant(Type::kEllipsis, 0);
  if (item.symbol != Symbol::kNumber) {
    return constant(Type::kBool, item.symbol == Symbol::kTrue ? 1 : 0);
  }
  const std::optional<std::int64_t> value = integer_value(text(item));
  return constant(value ? Type::kInt : Type::kOtherNumber, value.value_or(0));
}

// Joins adjacent literals into one Literal, or into one FormattedString if any has fields.
const Expr* Lowering::string(const Item& item, Items literals) {
  StringStyle style;
  bool has_fields = false;
  std::string pending;
  std::vector<const Expr*> parts;
  const auto take_pending = [&] {
    const std::string_view value = context_.arena.copy(std::string_view(pending));
    pending.clear();
    return make<Literal>(span(item), style.is_bytes ? Type::kBytes : Type::kStr, 0, value);
  };
  for (const Item& each : literals) {
    const std::size_t quote = word_at(text(each), 0).size();
    style = string_style(text(each), quote);
    has_fields |= style.has_fields;
    Span rest = extent(each);
    rest.begin += static_cast<Offset>(quote + style.quote_size());
    rest.end -= static_cast<Offset>(style.quote_size());
    for (const Item& field : each.children) {
      append_unescaped(pending, source({rest.begin, extent(field).begin}), style);
      pending += label(field);
      if (!pending.empty()) parts.push_back(take_pending());
      parts.push_back(interpolation(field));
      rest.begin = extent(field).end;
    }
    append_unescaped(pending, source(rest), style);
  }
  if (!has_fields) return take_pending();
  if (!pending.empty()) parts.push_back(take_pending());
  return make<FormattedString>(span(item), context_.arena.copy(parts), style.is_template);
}

// The "x = " of `{x = !r}`, or nothing.
std::string_view Lowering::label(const Item& field) const {
  if (token_at(field.children[0].end) != "=") return {};
  const Offset end =
      field.children.size() > 1 ? extent(field.children[1]).begin : extent(field).end - 1;
  return source({extent(field).begin + 1, end});
}

const Expr* Lowering::interpolation(const Item& field) {
  const Items parts = field.children;
  const bool has_format_spec = parts.back().symbol == Symbol::kFormatSpec;
  char conversion = has_format_spec || label(field).empty() ? '\0' : 'r';
  if (parts.size() > 1 && parts[1].symbol != Symbol::kFormatSpec)
    conversion = text(parts[1]).back();
  return make<Interpolation>(span(field), element(parts[0]), conversion, has_format_spec);
}

}  // namespace reprlint::syntax
