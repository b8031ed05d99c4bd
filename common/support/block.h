// Sixteen bytes at once, on SSE2 and on NEON. Comparing two blocks marks each byte for which the
// comparison holds by setting all of its bits. Only the top bit counts as the mark.
#pragma once

#if defined(__SSE2__) || (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN))
#define REPRLINT_HAS_BLOCKS

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#else
#include <arm_neon.h>
#endif

namespace reprlint::bytes {

inline constexpr std::size_t kBlock = 16;
using Block [[gnu::vector_size(kBlock)]] = signed char;

// mask_of() gives one bit for each marked byte, the top one of its kMaskStride. sum() takes the
// bytes as unsigned.
#ifdef __SSE2__
inline constexpr int kMaskStride = 1;

inline unsigned mask_of(Block marks) {
  return static_cast<unsigned>(_mm_movemask_epi8(reinterpret_cast<__m128i>(marks)));
}

inline int sum(Block block) {
  const __m128i halves = _mm_sad_epu8(reinterpret_cast<__m128i>(block), _mm_setzero_si128());
  return _mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4);
}
#else
inline constexpr int kMaskStride = 4;

// NEON cannot gather bits, but it can narrow each byte to half of one.
inline std::uint64_t mask_of(Block marks) {
  const uint8x8_t halves = vshrn_n_u16(reinterpret_cast<uint16x8_t>(marks < 0), 4);
  return vget_lane_u64(vreinterpret_u64_u8(halves), 0) & 0x8888'8888'8888'8888U;
}

inline int sum(Block block) { return vaddlvq_u8(reinterpret_cast<uint8x16_t>(block)); }
#endif

inline Block load(std::string_view text, std::size_t at) {
  Block block;
  std::memcpy(&block, text.data() + at, kBlock);
  return block;
}

inline Block filled(char byte) { return Block{} + static_cast<signed char>(byte); }

// The index of the first byte in a mask, or kBlock.
inline std::size_t first_in(auto mask) {
  if constexpr (kMaskStride == 1) mask |= 1U << kBlock;
  return static_cast<std::size_t>(std::countr_zero(mask)) / kMaskStride;
}

inline std::size_t first(Block marks) { return first_in(mask_of(marks)); }

// The index after the last byte in a mask.
inline std::size_t end_of(auto mask) {
  return static_cast<std::size_t>(std::bit_width(mask)) / kMaskStride;
}

}  // namespace reprlint::bytes
#endif
