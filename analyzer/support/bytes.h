// Searches text sixteen bytes at a time where the processor allows, and byte by byte elsewhere.
// Each search returns a position at or after `from`, or the text's size if there is none.
#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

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

inline __m128i load(const char* start) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(start));
}

// Sets the top bit of each byte that is in the set, or all its bits if the set is ASCII.
template <char... Set>
__m128i mark(__m128i block) {
  return ((Set == kNonAscii ? block : _mm_cmpeq_epi8(block, _mm_set1_epi8(Set))) | ...);
}

// The index of the first marked byte, or kBlock.
inline std::size_t first(__m128i marks) {
  const auto mask = static_cast<unsigned>(_mm_movemask_epi8(marks));
  return static_cast<std::size_t>(std::countr_zero(mask | (1U << kBlock)));
}

// How many more brackets open than close in the first `size` bytes.
inline int bracket_balance(__m128i block, std::size_t size) {
  const __m128i counted =
      _mm_cmplt_epi8(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                     _mm_set1_epi8(static_cast<char>(size)));
  // A mark is -1, so each byte becomes 2 if it opens, 0 if it closes, and otherwise 1.
  const __m128i steps = _mm_sub_epi8(mark<')', ']', '}'>(block), mark<'(', '[', '{'>(block));
  const __m128i sums =
      _mm_sad_epu8(_mm_add_epi8(steps & counted, _mm_set1_epi8(1)), _mm_setzero_si128());
  return _mm_cvtsi128_si32(sums) + _mm_extract_epi16(sums, 4) - static_cast<int>(kBlock);
}
#endif

}  // namespace bytes

// The first byte that is in the set.
template <char... Set>
[[gnu::always_inline]] inline std::size_t find_any(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const __m128i marks = bytes::mark<Set...>(bytes::load(text.data() + from));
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
    const __m128i block = bytes::load(text.data() + from);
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

// The first byte that is not a space.
inline std::size_t skip_spaces(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const std::size_t index = bytes::first(~bytes::mark<' '>(bytes::load(text.data() + from)));
    if (index < bytes::kBlock) return from + index;
  }
#endif
  while (from < text.size() && text[from] == ' ') ++from;
  return from;
}

}  // namespace reprlint
