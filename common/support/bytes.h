// Searches text sixteen bytes at a time where the processor allows, and byte by byte elsewhere.
// Each search returns a position at or after `from`, or the text's size if there is none.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string_view>

#include "common/support/hash.h"
#include "common/support/text.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace reprlint {

// In a set of bytes, stands for every byte above 127.
inline constexpr char kNonAscii = '\x80';

namespace bytes {

template <char... Set>
constexpr bool is_in(char c) {
  return ((Set == kNonAscii ? (c & kNonAscii) != 0 : c == Set) || ...);
}

#ifdef __SSE2__
inline constexpr std::size_t kBlock = sizeof(__m128i);

inline __m128i load(std::string_view text, std::size_t at) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data() + at));
}

// Sets the top bit of each byte that is in the set, or all its bits if the set is ASCII.
template <char... Set>
__m128i mark(__m128i block) {
  return ((Set == kNonAscii ? block : _mm_cmpeq_epi8(block, _mm_set1_epi8(Set))) | ...);
}

template <char Lowest, char Highest>
__m128i mark_range(__m128i block) {
  return _mm_cmpgt_epi8(block, _mm_set1_epi8(Lowest - 1)) &
         _mm_cmplt_epi8(block, _mm_set1_epi8(Highest + 1));
}

// The index of the first marked byte, or kBlock.
inline std::size_t first(__m128i marks) {
  const auto mask = static_cast<unsigned>(_mm_movemask_epi8(marks));
  return static_cast<std::size_t>(std::countr_zero(mask | (1U << kBlock)));
}

inline int sum(__m128i block) {
  const __m128i halves = _mm_sad_epu8(block, _mm_setzero_si128());
  return _mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4);
}

// How many more brackets open than close in the first `size` bytes.
inline int bracket_balance(__m128i block, std::size_t size) {
  const __m128i counted =
      _mm_cmplt_epi8(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                     _mm_set1_epi8(static_cast<char>(size)));
  // A mark is -1, so each byte becomes 2 if it opens, 0 if it closes, and otherwise 1.
  const __m128i steps = _mm_sub_epi8(mark<')', ']', '}'>(block), mark<'(', '[', '{'>(block));
  return sum(_mm_add_epi8(steps & counted, _mm_set1_epi8(1))) - static_cast<int>(kBlock);
}
#endif

}  // namespace bytes

// The first byte that is in the set.
template <char... Set>
[[gnu::always_inline]] inline std::size_t find_any(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const __m128i marks = bytes::mark<Set...>(bytes::load(text, from));
    if (_mm_movemask_epi8(marks) != 0) return from + bytes::first(marks);
  }
#endif
  for (; from < text.size(); ++from) {
    if (bytes::is_in<Set...>(text[from])) return from;
  }
  return text.size();
}

// The same, adding to `depth` one for each bracket that opens on the way, less one for each that
// closes. Counting them without stopping saves a mispredicted branch at each.
template <char... Set>
[[gnu::always_inline]] inline std::size_t find_any_counting_brackets(std::string_view text,
                                                                     std::size_t from, int& depth) {
#ifdef __SSE2__
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const __m128i block = bytes::load(text, from);
    const std::size_t index = bytes::first(bytes::mark<Set...>(block));
    depth += bytes::bracket_balance(block, index);
    if (index < bytes::kBlock) return from + index;
  }
#endif
  for (; from < text.size(); ++from) {
    const char c = text[from];
    if (bytes::is_in<Set...>(c)) return from;
    depth += int{bytes::is_in<'(', '[', '{'>(c)} - int{bytes::is_in<')', ']', '}'>(c)};
  }
  return text.size();
}

// The first occurrence of `wanted`, which is not empty. Looking for its first byte alone, as `find`
// does, stops every few bytes of source text.
inline std::size_t find_text(std::string_view text, std::string_view wanted, std::size_t from) {
#ifdef __SSE2__
  const std::size_t last = wanted.size() - 1;
  const __m128i first_bytes = _mm_set1_epi8(wanted.front());
  const __m128i last_bytes = _mm_set1_epi8(wanted.back());
  for (; from + last + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const __m128i marks = _mm_cmpeq_epi8(bytes::load(text, from), first_bytes) &
                          _mm_cmpeq_epi8(bytes::load(text, from + last), last_bytes);
    for (auto mask = static_cast<unsigned>(_mm_movemask_epi8(marks)); mask != 0; mask &= mask - 1) {
      const std::size_t at = from + static_cast<std::size_t>(std::countr_zero(mask));
      if (is_same_text({text.data() + at, wanted.size()}, wanted)) return at;
    }
  }
#endif
  return std::min(text.find(wanted, from), text.size());
}

inline bool contains_text(std::string_view text, std::string_view wanted) {
  return wanted.empty() || find_text(text, wanted, 0) < text.size();
}

inline std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
#ifdef __SSE2__
  constexpr std::size_t kMostBlocks = 255;  // that a byte can count
  while (text.size() >= bytes::kBlock) {
    __m128i counts = _mm_setzero_si128();
    for (std::size_t left = std::min(text.size() / bytes::kBlock, kMostBlocks); left > 0; --left) {
      counts = _mm_sub_epi8(counts, bytes::mark<'\n'>(bytes::load(text, 0)));
      text.remove_prefix(bytes::kBlock);
    }
    count += static_cast<std::size_t>(bytes::sum(counts));
  }
#endif
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

// The first byte that is not a letter, a digit or an underscore. Any that is not ASCII is a letter.
inline std::size_t skip_word(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const __m128i block = bytes::load(text, from);
    const __m128i marks = bytes::mark<'_', kNonAscii>(block) | bytes::mark_range<'0', '9'>(block) |
                          bytes::mark_range<'a', 'z'>(block | _mm_set1_epi8('a' - 'A'));
    const std::size_t index = bytes::first(~marks);
    if (index < bytes::kBlock) return from + index;
  }
#endif
  return from + word_at(text, from).size();
}

// Where the line that holds `at` starts.
inline std::size_t start_of_line(std::string_view text, std::size_t at) {
#ifdef __SSE2__
  for (; at >= bytes::kBlock; at -= bytes::kBlock) {
    const __m128i marks = bytes::mark<'\n'>(bytes::load(text, at - bytes::kBlock));
    if (const auto mask = static_cast<unsigned>(_mm_movemask_epi8(marks))) {
      return at - bytes::kBlock + static_cast<std::size_t>(std::bit_width(mask));
    }
  }
#endif
  return text.substr(0, at).rfind('\n') + 1;
}

// The first byte that is not a space.
inline std::size_t skip_spaces(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const std::size_t index = bytes::first(~bytes::mark<' '>(bytes::load(text, from)));
    if (index < bytes::kBlock) return from + index;
  }
#endif
  while (from < text.size() && text[from] == ' ') ++from;
  return from;
}

}  // namespace reprlint
