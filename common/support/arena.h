#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace reprlint {

// Memory that is freed all at once, with no destructor run. Not thread-safe.
class Arena {
 public:
  Arena() = default;
  explicit Arena(std::size_t block_size) : block_size_(block_size) {}

  // Aligned as a pointer is.
  void* allocate_bytes(std::size_t size) {
    size = (size + kAlignment - 1) / kAlignment * kAlignment;
    if (size > free_.size()) [[unlikely]] {
      // What is large gets a block to itself, and the rest of the current one is still used.
      if (size > block_size_ / 4) return add_block(size).data();
      free_ = add_block(block_size_);
      if (block_size_ < kLargestBlock) block_size_ *= 2;
    }
    void* start = free_.data();
    free_ = free_.subspan(size);
    return start;
  }

  template <typename T>
  T* make(const T& value) {
    return std::construct_at(allocate<T>(1), value);
  }

  template <typename T>
  std::span<T> make_array(std::size_t size) {
    T* stored = allocate<T>(size);
    std::uninitialized_value_construct_n(stored, size);
    return {stored, size};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> values) {
    T* stored = allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), stored);
    return {stored, values.size()};
  }

  template <typename T>
  std::span<T> copy(const std::vector<T>& values) {
    return copy(std::span(values));
  }

  std::string_view copy(std::string_view text) {
    return {copy(std::span(text.data(), text.size())).data(), text.size()};
  }

 private:
  // Thousands of arenas live at once, so what one leaves unused must stay small.
  static constexpr std::size_t kFirstBlock = 512;
  static constexpr std::size_t kLargestBlock = 2048;
  static constexpr std::size_t kAlignment = alignof(void*);

  template <typename T>
  T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return count == 0 ? nullptr : static_cast<T*>(allocate_bytes(sizeof(T[1]) * count));
  }

  [[gnu::noinline]] std::span<std::byte> add_block(std::size_t size) {
    return {blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get(), size};
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::span<std::byte> free_;
  std::size_t block_size_ = kFirstBlock;
};

}  // namespace reprlint
