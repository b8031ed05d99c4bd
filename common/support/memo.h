// Caches that threads share without locks. A value is computed outside of any, so a computation may
// use other caches, or the same one; if two threads race, the first result stays. References remain
// valid for as long as the cache.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "common/support/hash.h"

namespace reprlint {

// Owns at most one value, which is set once.
template <typename Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  const Value* find() const { return value_.load(std::memory_order_acquire); }

  // Takes `fresh` if nothing is here yet. Gives what is here either way.
  const Value& offer(std::unique_ptr<const Value>& fresh) const {
    const Value* known = nullptr;
    return value_.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
  }

  template <typename Compute>
  const Value& get(Compute compute) const {
    if (const Value* known = find()) return *known;
    auto fresh = std::make_unique<const Value>(compute());
    return offer(fresh);
  }

 private:
  mutable std::atomic<const Value*> value_ = nullptr;
};

// A map that only grows: a trie on the bits of the key's hash, with an entry at every node.
template <typename Key, typename Value, std::size_t Roots = 1>
class Memo {
 public:
  template <typename Probe, typename Compute>
  const Value& get(const Probe& key, Compute compute) const {
    const std::size_t hash = hash_of(key);
    std::unique_ptr<const Node> fresh;
    const Lazy<Node>* place = &roots_[hash % Roots];
    for (std::size_t bits = hash / Roots;; bits /= kFanOut) {
      const Node* node = place->find();
      if (node == nullptr) {
        if (!fresh) fresh.reset(new Node{hash, {}, Key(key), compute()});
        node = &place->offer(fresh);
      }
      if (node->hash == hash && is_same(node->key, key)) return node->value;
      place = &node->children[bits % kFanOut];
    }
  }

 private:
  static constexpr std::size_t kFanOut = 4;

  struct Node {
    std::size_t hash;
    std::array<Lazy<Node>, kFanOut> children;  // in the hash's cache line
    Key key;
    Value value;
  };

  using Pair = std::pair<const void*, std::string_view>;

  static std::size_t hash_of(std::string_view text) { return hash_text(text); }
  static std::size_t hash_of(const void* address) { return hash_address(address); }
  static std::size_t hash_of(const Pair& pair) {
    return hash_address(pair.first) ^ hash_text(pair.second);
  }

  static bool is_same(std::string_view a, std::string_view b) { return is_same_text(a, b); }
  static bool is_same(const void* a, const void* b) { return a == b; }
  static bool is_same(const Pair& a, const Pair& b) { return a == b; }

  std::array<Lazy<Node>, Roots> roots_;
};

// For tens of thousands of entries, where each level of the trie is a miss in the processor's
// cache.
template <typename Key, typename Value>
using LargeMemo = Memo<Key, Value, 4096>;

}  // namespace reprlint
