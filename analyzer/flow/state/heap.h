#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <utility>

#include "analyzer/flow/state/value.h"
#include "common/support/arena.h"

namespace reprlint::flow {

// Makes the values of one walk, and frees them all at once.
class Heap final : std::pmr::memory_resource {
 public:
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  std::pmr::memory_resource* memory() { return this; }

  template <typename T>
  T* make(T object) {
    return new (arena_.allocate_bytes(sizeof(T))) T(std::move(object));
  }

  template <typename T>
  std::span<T> array(std::size_t size) {
    T* first = static_cast<T*>(arena_.allocate_bytes(size * sizeof(T)));
    std::uninitialized_default_construct_n(first, size);
    return {first, size};
  }

  template <typename T>
  std::span<const T> copy(std::span<const T> from) {
    return arena_.copy(from);
  }

  Text keep(Text text);

  // A string this long is no attribute's name, and becomes Unknown.
  Value text(Text text);

  Unknown* unknown(Origin origin = {}, Trait trait = Trait::kNone) {
    return new (arena_.allocate_bytes(sizeof(Unknown))) Unknown{origin, trait};
  }

  Items* items(std::span<const Item> known = {}, const Value& rest = {},
               const Origin& grows_with = {}) {
    return new (arena_.allocate_bytes(sizeof(Items))) Items{copy(known), rest, grows_with};
  }
  Collection* collection(Container container, Items* contents = nullptr);
  Collection* tuple(std::span<const Value> values);
  Collection* tuple(std::initializer_list<Value> values) { return tuple(std::span(values)); }

  // A value that stands for both. `is_data`: which of them it is depends on the subject's data.
  Value join(const Value& a, const Value& b, bool is_data);

  // Those of both, with each path once.
  Quotes join(Quotes a, Quotes b);

  // The value as it leaves the current path for a junction. In `self.password or "none"` it leaves
  // because it is not empty, and so join() is to keep what it quotes.
  Value for_junction(const Value& value);

 private:
  static Quotes quotes_past_join(const Value& value, bool is_data);
  Items* join(const Items& a, const Items& b, bool is_data);
  Value join_as_unknown(const Value& a, const Value& b, bool is_data);

  void* do_allocate(std::size_t size, std::size_t /*alignment*/) override {
    return arena_.allocate_bytes(size);
  }
  void do_deallocate(void* /*block*/, std::size_t /*size*/, std::size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  static constexpr std::size_t kBlockSize = 32768;  // most walks need no more
  Arena arena_{kBlockSize};
  int join_depth_ = 0;
};

}  // namespace reprlint::flow
