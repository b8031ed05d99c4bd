#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "common/support/hash.h"

namespace reprlint::flow {

// A variant of pointers, integers, text and empty types. Unlike std::variant it is two whole words,
// and so travels in registers. The first type is the default.
template <typename... Types>
class Tagged {
  template <typename T>
  static constexpr std::uint32_t kTag = [] {
    std::uint32_t index = 0;
    static_cast<void>(((std::same_as<T, Types> || (++index, false)) || ...));
    return index;
  }();

  template <typename T>
  static constexpr bool kIsWord = std::is_pointer_v<T> || std::same_as<T, std::int64_t>;

 public:
  Tagged() = default;

  // NOLINTBEGIN(google-explicit-constructor): each of the types is a value as it stands.
  template <typename T>
    requires(kTag<T> < sizeof...(Types))
  Tagged(T held) : tag_and_size_(kTag<T>) {
    if constexpr (std::same_as<T, std::string_view>) {
      word_ = std::bit_cast<std::uint64_t>(held.data());
      tag_and_size_ |= std::uint64_t{held.size()} << kSizeShift;
    } else if constexpr (kIsWord<T>) {
      word_ = std::bit_cast<std::uint64_t>(held);
    } else if constexpr (std::same_as<T, bool>) {
      word_ = held ? 1 : 0;
    }
  }
  // NOLINTEND(google-explicit-constructor)

  template <typename T>
  [[nodiscard]] bool holds() const {
    static_assert(kTag<T> < sizeof...(Types));
    return static_cast<std::uint32_t>(tag_and_size_) == kTag<T>;
  }

  // It must hold one.
  template <typename T>
  [[nodiscard]] T held() const {
    if constexpr (std::same_as<T, std::string_view>) {
      return {std::bit_cast<const char*>(word_), tag_and_size_ >> kSizeShift};
    } else if constexpr (kIsWord<T>) {
      return std::bit_cast<T>(word_);
    } else {
      return word_ != 0;
    }
  }

  friend bool operator==(const Tagged& a, const Tagged& b) {
    if (a.tag_and_size_ != b.tag_and_size_) return false;
    return a.word_ == b.word_ ||
           (a.holds<std::string_view>() &&
            is_same_text(a.held<std::string_view>(), b.held<std::string_view>()));
  }

 private:
  static constexpr int kSizeShift = 32;

  std::uint64_t word_ = 0;
  std::uint64_t tag_and_size_ = 0;
};

}  // namespace reprlint::flow
