// Searches text sixteen bytes at a time where the processor allows, and byte by byte elsewhere.
#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace reprlint {

// In the set of find_any(), stands for every byte above 127.
inline constexpr char kNonAscii = '\x80';

// The position of the first byte at or after `from` that is in `Set`, or else the text's size.
template <char... Set>
std::size_t find_any(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + sizeof(__m128i) <= text.size(); from += sizeof(__m128i)) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data() + from));
    const __m128i hits =
        ((Set == kNonAscii ? block : _mm_cmpeq_epi8(block, _mm_set1_epi8(Set))) | ...);
    const auto mask = static_cast<unsigned>(_mm_movemask_epi8(hits));
    if (mask != 0) return from + static_cast<std::size_t>(std::countr_zero(mask));
  }
#endif
  for (; from < text.size(); ++from) {
    const char c = text[from];
    if (((Set == kNonAscii ? (c & kNonAscii) != 0 : c == Set) || ...)) return from;
  }
  return text.size();
}

// The position of the first byte at or after `from` that is not a space, or else the text's size.
inline std::size_t skip_spaces(std::string_view text, std::size_t from) {
#ifdef __SSE2__
  for (; from + sizeof(__m128i) <= text.size(); from += sizeof(__m128i)) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data() + from));
    const auto mask =
        static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(' '))));
    if (mask != 0xFFFF) return from + static_cast<std::size_t>(std::countr_one(mask));
  }
#endif
  while (from < text.size() && text[from] == ' ') ++from;
  return from;
}

}  // namespace reprlint
