// The one place that knows how UTF-8 spells a character.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace reprlint {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // in bytes; 0 if there is no valid character
};

// The character that `text` starts with.
constexpr Character first_character(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = 2 + std::size_t{lead >= 0xE0} + std::size_t{lead >= 0xF0};
  if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!is_continuation(byte)) return {};
    code = (code << 6) | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};  // by size
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kLeast[size] || code > 0x10FFFF || is_surrogate ? Character()
                                                                : Character{code, size};
}

// The offset of the first byte that is not part of a character, or the text's size.
constexpr std::size_t find_invalid_utf8(std::string_view text) {
  std::size_t at = 0;
  while (const std::size_t size = first_character(text.substr(at)).size) at += size;
  return at;
}

inline int count_characters(std::string_view text) {
  return static_cast<int>(std::ssize(text) - std::ranges::count_if(text, is_continuation));
}

inline void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> kLeads = {0x00, 0xC0, 0xE0, 0xF0};
  const int tail = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
  text += static_cast<char>(kLeads[tail] | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

}  // namespace reprlint
