// Small operations on Python text, in UTF-8.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "common/support/utf8.h"

namespace reprlint {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f'; }

constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

// Every byte of a non-ASCII character counts as a letter.
inline bool is_word_byte(char c) {
  static constexpr auto kTable = [] {
    std::array<bool, 256> table{};
    for (int i = 0; i < 256; ++i) {
      const int lower = i | 0x20;
      table[i] = i > 127 || i == '_' || (i >= '0' && i <= '9') || (lower >= 'a' && lower <= 'z');
    }
    return table;
  }();
  return kTable[static_cast<unsigned char>(c)];
}

// The run of letters, digits and underscores that starts at `from`, which is at most the size.
inline std::string_view word_at(std::string_view text, std::size_t from) {
  std::size_t end = from;
  while (end < text.size() && is_word_byte(text[end])) ++end;
  return text.substr(from, end - from);
}

inline bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word_byte);
}

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// Removes from `text` what comes before the first `separator`, and that too. Returns the former.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

// Removes `prefix` from `text`, if it starts so.
inline bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Removes from the start of `text` all the bytes that `is_wanted` accepts, and returns them.
inline std::string_view take_while(std::string_view& text, const auto& is_wanted) {
  const std::string_view part(text.begin(), std::ranges::find_if_not(text, is_wanted));
  text.remove_prefix(part.size());
  return part;
}

inline bool is_one_of(std::string_view word, const auto& words) {
  return std::ranges::find(words, word) != std::ranges::end(words);
}

// `text` with "\n" for each "\r\n" and each lone "\r".
inline void normalise_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    const bool is_return = text[i] == '\r';
    if (!is_return || text[i + 1] != '\n') text[kept++] = is_return ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace reprlint
