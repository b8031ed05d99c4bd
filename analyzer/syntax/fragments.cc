#include "analyzer/syntax/fragments.h"

#include <array>
#include <cstddef>
#include <mutex>
#include <string>
#include <utility>

#include "common/support/hash.h"

namespace reprlint::syntax {
namespace {

constexpr std::size_t kMostCachedBytes = 1'000'000;
constexpr std::size_t kRecent = 4096;

struct Known {
  std::string_view code;
  const ConcreteTree* tree = nullptr;
};

// Without a tree if there is no room for another, in which case it goes in `uncached`.
Known find_or_parse(std::string_view code, ConcreteTree& uncached) {
  static std::mutex mutex;
  static TextMap<std::string, ConcreteTree> shared;
  static std::size_t cached_bytes = 0;

  std::unique_lock lock(mutex);
  auto entry = shared.find(code);
  if (entry == shared.end()) {
    lock.unlock();
    uncached = parse_concrete(code);
    lock.lock();
    if (cached_bytes > kMostCachedBytes) return {};
    cached_bytes += code.size();
    entry = shared.try_emplace(std::string(code), std::move(uncached)).first;
  }
  return {entry->first, &entry->second};
}

}  // namespace

const ConcreteTree& parse_fragment(std::string_view code) {
  thread_local std::array<Known, kRecent> recent;
  thread_local ConcreteTree uncached;
  Known& known = recent[hash_text(code) % kRecent];
  if (known.tree == nullptr || !is_same_text(known.code, code))
    known = find_or_parse(code, uncached);
  return known.tree != nullptr ? *known.tree : uncached;
}

}  // namespace reprlint::syntax
