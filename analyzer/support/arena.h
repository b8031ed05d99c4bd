#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace reprlint {

// Memory that is freed all at once, with no destructor run. Not thread-safe.
class Arena {
 public:
  template <typename T>
  T* make(const T& value) {
    return copy(std::span(&value, 1)).data();
  }

  template <typename T>
  std::span<T> copy(std::span<const T> values) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (values.empty()) return {};
    T* stored = static_cast<T*>(memory_.allocate(values.size_bytes(), alignof(T)));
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
  static constexpr std::size_t kFirstBlock = 512;
  std::pmr::monotonic_buffer_resource memory_{kFirstBlock};
};

}  // namespace reprlint
