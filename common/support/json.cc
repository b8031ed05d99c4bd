#include "common/support/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <nlohmann/json.hpp>

#include "common/support/bytes.h"
#include "common/support/text.h"
#include "common/support/utf8.h"

namespace reprlint {
namespace {

using nlohmann::json;

// A value takes up to a hundred times the room of its text, and the library copies by recursion.
constexpr std::size_t kMostValues = 1'000'000;
constexpr std::ptrdiff_t kDeepestNesting = 1000;

constexpr std::size_t kEscapeSize = 6;  // \uXXXX

bool is_json_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

// Removes a string, a word or any other character. The text is not empty.
std::string_view take_token(std::string_view& text) {
  std::size_t size = std::max<std::size_t>(word_at(text, 0).size(), 1);
  if (text.front() == '"') {
    while ((size = find_any<'"', '\\'>(text, size)) < text.size() && text[size] == '\\') {
      size = std::min(size + 2, text.size());
    }
    ++size;
  }
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(token.size());
  return token;
}

int nesting_of(std::string_view token) {
  if (token == "[" || token == "{") return 1;
  return token == "]" || token == "}" ? -1 : 0;
}

void skip_value(std::string_view& text) {
  std::ptrdiff_t depth = 0;
  while (!text.empty() &&
         (depth > 0 || (text.front() != ',' && nesting_of(text.substr(0, 1)) >= 0))) {
    depth += nesting_of(take_token(text));
  }
}

// Whether the text starts with the escape of one of the 1,024 surrogates from `first`.
bool starts_with_surrogate(std::string_view text, unsigned first) {
  if (text.size() < kEscapeSize || !text.starts_with("\\u")) return false;
  unsigned number = 0;
  std::from_chars(text.data() + 2, text.data() + kEscapeSize, number, 16);
  return number >> 10U == first >> 10U;
}

void mend_unicode(std::string& text) {
  constexpr unsigned kHigh = 0xD800;
  constexpr unsigned kLow = 0xDC00;
  for (std::size_t at = 0; (at = find_any<'\\', kNonAscii>(text, at)) < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest[0] != '\\') {
      const std::size_t size = first_character(rest).size;
      if (size == 0) text[at] = '?';
      at += size;
    } else if (starts_with_surrogate(rest, kHigh) &&
               starts_with_surrogate(rest.substr(kEscapeSize), kLow)) {
      at += 2 * kEscapeSize;
    } else {
      if (starts_with_surrogate(rest, kHigh) || starts_with_surrogate(rest, kLow)) {
        text.replace(at, kEscapeSize, "\\uFFFD");
      }
      at = std::min(at + 2, text.size());
    }
  }
}

// The text that the library is given.
std::string vetted(std::string_view text, std::span<const std::string_view> unwanted) {
  std::string kept;
  std::string_view last_string;
  std::size_t values = 0;
  std::ptrdiff_t depth = 0;
  while (!text.empty()) {
    if (!take_while(text, is_json_space).empty()) {
      kept += ' ';
      continue;
    }
    if (depth == kDeepestNesting && nesting_of(text.substr(0, 1)) > 0) {
      skip_value(text);
      kept += "null";
      continue;
    }
    const std::string_view token = take_token(text);
    kept += token == "NaN" || token == "Infinity" ? "0" : token;
    if (token.starts_with('"')) last_string = token.substr(1, token.size() - 2);
    if (token == ":" && is_one_of(last_string, unwanted)) {
      skip_value(text);
      kept += "null";
    }
    depth += nesting_of(token);
    if ((token == "," || nesting_of(token) > 0) && ++values > kMostValues) {
      throw JsonTooLarge(fmt::format("holds more than the limit of {} values", kMostValues));
    }
  }
  mend_unicode(kept);
  return kept;
}

}  // namespace

json parse_json(std::string_view text, std::span<const std::string_view> unwanted) {
  return json::parse(vetted(text, unwanted));
}

json try_to_parse_json(std::string_view text) try {
  return json::parse(vetted(text, {}), nullptr, /*allow_exceptions=*/false);
} catch (const JsonTooLarge&) {
  return json::value_t::discarded;
}

std::string json_line(const json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace);
}

}  // namespace reprlint
