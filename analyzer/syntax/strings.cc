#include "analyzer/syntax/strings.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "analyzer/syntax/limits.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

char at(std::string_view text, std::size_t position) {
  return position < text.size() ? text[position] : '\0';
}

bool closes(std::string_view text, std::size_t position, const StringStyle& style) {
  return text[position] == style.quote &&
         (!style.is_triple ||
          (at(text, position + 1) == style.quote && at(text, position + 2) == style.quote));
}

template <char Quote>
StringEnd plain_end(std::string_view text, std::size_t i, const StringStyle& style) {
  while (true) {
    i = style.is_triple ? find_any<Quote, '\\'>(text, i) : find_any<Quote, '\\', '\n'>(text, i);
    if (i == text.size() || text[i] == '\n') return {i, false};
    if (closes(text, i, style)) return {i + style.quote_size(), true};
    i += text[i] == '\\' ? 2 : 1;
  }
}

StringEnd string_end(std::string_view text, std::size_t quote, int nesting);
Field field_at(std::string_view text, std::size_t brace, const StringStyle& style, int nesting);

// At the first `}`, `!`, `:` or `=` that is not part of the expression.
StringEnd expression_end(std::string_view text, std::size_t i, int nesting) {
  int depth = 0;
  while (i < text.size()) {
    const char c = text[i];
    if (c == '"' || c == '\'') {
      const StringEnd end = string_end(text, i, nesting + 1);
      if (!end.is_valid) return end;
      i = end.position;
    } else if (c == '#') {
      i = find_any<'\n'>(text, i);
    } else if ((c == '=' || c == '!' || c == '<' || c == '>') && at(text, i + 1) == '=') {
      i += 2;
    } else if (depth == 0 && (c == '}' || c == '!' || c == ':' || c == '=')) {
      return {i, true};
    } else {
      if (c == '(' || c == '[' || c == '{') ++depth;
      if ((c == ')' || c == ']' || c == '}') && --depth < 0) break;
      ++i;
    }
  }
  return {i, false};
}

// After the `}` that ends a format specification.
StringEnd spec_end(std::string_view text, std::size_t i, const StringStyle& style, int nesting) {
  while (i < text.size() && !closes(text, i, style)) {
    if (text[i] == '}') return {i + 1, true};
    if (text[i] == '{') {
      const StringEnd end = field_at(text, i, style, nesting + 1).end;
      if (!end.is_valid) return end;
      i = end.position;
    } else {
      i += text[i] == '\\' && at(text, i + 1) != '{' && at(text, i + 1) != '}' ? 2 : 1;
    }
  }
  return {std::min(i, text.size()), false};
}

std::size_t skip_blanks(std::string_view text, std::size_t i) {
  return std::min(text.find_first_not_of(" \t\f\n", i), text.size());
}

Field field_at(std::string_view text, std::size_t brace, const StringStyle& style, int nesting) {
  if (nesting > kMaxFieldNesting) return {.end = {brace, false}};
  const StringEnd expression = expression_end(text, brace + 1, nesting);
  if (!expression.is_valid) return {.end = expression};

  Field field{.expression_end = expression.position};
  std::size_t i = expression.position;
  if (text[i] == '=') i = skip_blanks(text, i + 1);
  while (at(text, i) == '#') i = skip_blanks(text, find_any<'\n'>(text, i));
  if (at(text, i) == '!') i = skip_blanks(text, i + 2);
  if (at(text, i) == ':') {
    field.spec = i + 1;
    field.end = spec_end(text, i + 1, style, nesting);
  } else {
    field.end = {std::min(i + 1, text.size()), at(text, i) == '}'};
  }
  return field;
}

StringEnd string_end(std::string_view text, std::size_t quote, int nesting) {
  const StringStyle style = string_style(text, quote);
  std::size_t i = quote + style.quote_size();
  if (!style.has_fields) {
    return style.quote == '"' ? plain_end<'"'>(text, i, style) : plain_end<'\''>(text, i, style);
  }
  while (true) {
    const StringEnd stop = find_field(text, i, style);
    if (!stop.is_valid) return stop;
    if (text[stop.position] != '{') return {stop.position + style.quote_size(), true};
    const StringEnd end = field_at(text, stop.position, style, nesting).end;
    if (!end.is_valid) return end;
    i = end.position;
  }
}

// Takes up to `digits` digits from `text`.
char32_t take_code(std::string_view& text, std::size_t digits, int base) {
  std::uint32_t code = kReplacement;
  const std::string_view most = text.substr(0, digits);
  const char* end = std::from_chars(most.data(), most.data() + most.size(), code, base).ptr;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  const bool is_character = code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
  return is_character ? code : kReplacement;
}

// `rest` follows a backslash.
void take_escape(std::string& value, std::string_view& rest, bool is_bytes) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  const auto append = [&](char32_t code) {
    if (is_bytes) {
      value += static_cast<char>(code);
    } else {
      append_utf8(value, code);
    }
  };
  const char c = rest[0];
  if (c >= '0' && c <= '7') {
    append(take_code(rest, 3, 8));
    return;
  }
  rest.remove_prefix(1);
  if (const std::size_t index = kLetters.find(c); index != std::string_view::npos) {
    value += kMeanings[index];
  } else if (c == 'x') {
    append(take_code(rest, 2, 16));
  } else if (!is_bytes && (c == 'u' || c == 'U')) {
    append(take_code(rest, c == 'u' ? 4 : 8, 16));
  } else if (!is_bytes && c == 'N') {
    take_until(rest, '}');
    append(kReplacement);
  } else if (c != '\n') {
    value += {'\\', c};
  }
}

}  // namespace

bool is_string_prefix(std::string_view word) {
  const auto is_kind = [](char c) { return c == 'b' || c == 'f' || c == 't'; };
  if (word.empty() || word.size() > 2) return false;
  const auto first = static_cast<char>(word.front() | 0x20);
  const auto last = static_cast<char>(word.back() | 0x20);
  if (word.size() == 1) return is_kind(first) || first == 'r' || first == 'u';
  return (first == 'r' && is_kind(last)) || (is_kind(first) && last == 'r');
}

StringStyle string_style(std::string_view text, std::size_t quote) {
  StringStyle style{.quote = text[quote]};
  style.is_triple = at(text, quote + 1) == style.quote && at(text, quote + 2) == style.quote;
  std::size_t begin = quote;
  while (begin > 0 && quote - begin < 3 && is_word_byte(text[begin - 1])) --begin;
  const std::string_view prefix = text.substr(begin, quote - begin);
  if (!is_string_prefix(prefix)) return style;
  for (const char letter : prefix) {
    const auto c = static_cast<char>(letter | 0x20);
    style.is_raw |= c == 'r';
    style.is_bytes |= c == 'b';
    style.is_template |= c == 't';
    style.has_fields |= c == 'f' || c == 't';
  }
  return style;
}

StringEnd find_string_end(std::string_view text, std::size_t quote) {
  // Most strings have no prefix and no escape, and are not empty.
  if (quote == 0 || !is_word_byte(text[quote - 1])) {
    const std::size_t stop = find_any<'"', '\'', '\\', '\n'>(text, quote + 1);
    if (stop > quote + 1 && at(text, stop) == text[quote]) return {stop + 1, true};
  }
  return string_end(text, quote, 0);
}

StringEnd find_field(std::string_view text, std::size_t from, const StringStyle& style) {
  for (std::size_t i = from;;) {
    i = find_any<'"', '\'', '\\', '{', '\n'>(text, i);
    if (i == text.size() || (text[i] == '\n' && !style.is_triple)) return {i, false};
    const char next = at(text, i + 1);
    if (closes(text, i, style) || (text[i] == '{' && next != '{')) return {i, true};
    if (text[i] == '\\' && next == 'N' && !style.is_raw) {
      i = find_any<'}', '"', '\'', '\n'>(text, i);
    } else {
      const bool takes_two = text[i] == '{' || (text[i] == '\\' && next != '{');
      i += takes_two ? 2 : 1;
    }
  }
}

Field read_field(std::string_view text, std::size_t brace, const StringStyle& style) {
  return field_at(text, brace, style, 0);
}

void append_unescaped(std::string& value, std::string_view body, const StringStyle& style) {
  while (!body.empty()) {
    const std::size_t plain = find_any<'\\', '{', '}'>(body, 0);
    value += body.substr(0, plain);
    if (plain == body.size()) return;
    const char c = body[plain];
    body.remove_prefix(plain + 1);
    if (c == '\\' && !style.is_raw && !body.empty() && body[0] != '{' && body[0] != '}') {
      take_escape(value, body, style.is_bytes);
    } else {
      value += c;
      if (c != '\\' && style.has_fields && body.starts_with(c)) body.remove_prefix(1);
    }
  }
}

}  // namespace reprlint::syntax
