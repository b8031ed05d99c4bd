#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <utility>

#include "analyzer/flow/value.h"

namespace reprlint::flow {

// Makes the values of one walk, and frees them all at once.
class Heap {
 public:
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  std::pmr::memory_resource* memory() { return &memory_; }

  template <typename T>
  T* make(T object) {
    return new (memory_.allocate(sizeof(T), alignof(T))) T(std::move(object));
  }

  template <typename T>
  std::span<T> array(std::size_t size) {
    T* first = static_cast<T*>(memory_.allocate(size * sizeof(T), alignof(T)));
    std::uninitialized_default_construct_n(first, size);
    return {first, size};
  }

  template <typename T>
  std::span<const T> copy(std::span<const T> from) {
    const std::span<T> to = array<T>(from.size());
    std::ranges::copy(from, to.begin());
    return to;
  }

  Text keep(Text text);

  // A string this long is no attribute's name, and becomes Unknown.
  Value text(Text text);

  Unknown* unknown(Origin origin = {}, Trait trait = Trait::kNone) {
    return make(Unknown{origin, trait});
  }

  Items* items(std::span<const Item> known = {}, const Value& rest = {}, Origin grows_with = {});
  Collection* collection(Container container, Items* contents = nullptr);
  Collection* tuple(std::span<const Value> values);
  Collection* tuple(std::initializer_list<Value> values) { return tuple(std::span(values)); }

  // A value that stands for both. `is_data`: which of them it is depends on the subject's data.
  Value join(const Value& a, const Value& b, bool is_data);

 private:
  Items* join(const Items& a, const Items& b, bool is_data);
  Value join_as_unknown(const Value& a, const Value& b, bool is_data);

  std::array<std::byte, 16384> first_block_;  // most walks need no more
  std::pmr::monotonic_buffer_resource memory_{first_block_.data(), first_block_.size()};
  int join_depth_ = 0;
};

}  // namespace reprlint::flow
