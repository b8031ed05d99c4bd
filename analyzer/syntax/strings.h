// Finds where string literals, and the fields of f-strings, end. Positions index `text`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace reprlint::syntax {

struct StringStyle {
  char quote = '"';
  bool is_triple = false;
  bool is_raw = false;
  bool is_bytes = false;
  bool has_fields = false;  // an f-string or a t-string
  bool is_template = false;

  [[nodiscard]] std::size_t quote_size() const { return is_triple ? 3 : 1; }
};

bool is_string_prefix(std::string_view word);

// Of the literal whose opening quote is at `quote`.
StringStyle string_style(std::string_view text, std::size_t quote);

struct StringEnd {
  std::size_t position;  // after the closing quote; if not valid, as far as the search went
  bool is_valid;
};

StringEnd find_string_end(std::string_view text, std::size_t quote);

// In the body of an f-string, the next `{` that opens a field, or the closing quote. Not valid if
// the string ends badly first.
StringEnd find_field(std::string_view text, std::size_t from, const StringStyle& style);

// `{expression=!conversion:spec}`
struct Field {
  std::size_t expression_end = 0;
  std::size_t spec = 0;  // where it starts, after the colon; 0 without one
  StringEnd end{};
};

Field read_field(std::string_view text, std::size_t brace, const StringStyle& style);

// Appends the value of a literal's body, or of a part between its fields. `\N{...}` gives U+FFFD.
void append_unescaped(std::string& value, std::string_view body, const StringStyle& style);

}  // namespace reprlint::syntax
