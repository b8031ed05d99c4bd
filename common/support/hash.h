// Hashing and comparing names. Most are short, and a call to the C library would cost more than
// the work itself.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace reprlint {
namespace hashing {

inline constexpr std::size_t kWord = sizeof(std::uint64_t);

template <typename Word = std::uint64_t>
std::uint64_t load(const char* start) {
  Word word = 0;
  std::memcpy(&word, start, sizeof(word));
  return word;
}

// The last eight bytes, or all of a shorter text, in a word that differs if they do.
inline std::uint64_t tail_of(std::string_view text) {
  const char* start = text.data();
  const std::size_t size = text.size();
  if (size >= kWord) return load(start + size - kWord);
  if (size >= 4) return load<std::uint32_t>(start) | (load<std::uint32_t>(start + size - 4) << 32);
  if (size == 0) return 0;
  return load<std::uint8_t>(start) | (load<std::uint8_t>(start + (size / 2)) << 8) |
         (load<std::uint8_t>(start + size - 1) << 16);
}

}  // namespace hashing

// Spreads each bit of `word` over the result.
inline std::uint64_t mix(std::uint64_t word) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
  word = (word ^ (word >> 32)) * kOdd;
  return word ^ (word >> 29);
}

inline std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = text.size();
  for (std::size_t at = 0; at + hashing::kWord < text.size(); at += hashing::kWord) {
    hash = mix(hash + hashing::load(text.data() + at));
  }
  return mix(mix(hashing::tail_of(text)) + hash);
}

inline std::uint64_t hash_address(const void* address) {
  return mix(std::bit_cast<std::uintptr_t>(address));
}

// One hash of several texts and numbers, in order.
class Digest {
 public:
  Digest& add(std::string_view text) { return add(hash_text(text)); }
  Digest& add(std::uint64_t number) {
    value_ = mix(mix(value_ + 1) + number);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

inline bool is_same_text(std::string_view a, std::string_view b) {
  if (a.size() != b.size() || hashing::tail_of(a) != hashing::tail_of(b)) return false;
  for (std::size_t at = 0; at + hashing::kWord < a.size(); at += hashing::kWord) {
    if (hashing::load(a.data() + at) != hashing::load(b.data() + at)) return false;
  }
  return true;
}

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return hash_text(text); }
};

struct TextEquality {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const { return is_same_text(a, b); }
};

// `Key` is a string or a view of one. Either kind finds an entry.
template <typename Key, typename Value>
using TextMap = std::unordered_map<Key, Value, TextHash, TextEquality>;

template <typename Key>
using TextSet = std::unordered_set<Key, TextHash, TextEquality>;

}  // namespace reprlint
