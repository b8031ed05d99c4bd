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
