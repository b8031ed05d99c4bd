#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace reprlint::model {

// A cache shared by threads. Values are computed outside the lock, so a computation may use other
// caches, or this one; if two threads race, the first result stays. References remain valid.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Probe>
  const Value* find(const Probe& key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : &found->second;
  }

  template <typename Probe, typename Compute>
  const Value& get(const Probe& key, Compute compute) const {
    if (const Value* known = find(key)) return *known;
    Value value = compute();
    const std::scoped_lock lock(mutex_);
    return values_.try_emplace(Key(key), std::move(value)).first->second;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<Key, Value, std::less<>> values_;
};

// The same, for a single value.
template <typename Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  const Value* find() const { return value_.load(std::memory_order_acquire); }

  template <typename Compute>
  const Value& get(Compute compute) const {
    const Value* known = find();
    if (known != nullptr) return *known;
    auto fresh = std::make_unique<const Value>(compute());
    return value_.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
  }

 private:
  mutable std::atomic<const Value*> value_ = nullptr;
};

}  // namespace reprlint::model
