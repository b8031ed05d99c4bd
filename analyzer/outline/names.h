// Finds the names that a simple statement may bind, from its tokens.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/syntax/skim.h"
#include "common/support/hash.h"

namespace reprlint::outline {

enum class Role : std::uint8_t { kBinds, kAmends, kImportsAll };

// A hash, so that an outline need not hold on to its text.
inline std::uint32_t key_of(Role role, std::string_view name) {
  return (static_cast<std::uint32_t>(hash_text(name)) << 2) | static_cast<std::uint32_t>(role);
}

// A set of keys that may also seem to hold others.
class KeyFilter {
 public:
  void add(std::uint32_t key) { bits_[key >> kShift] = true; }
  void add_all() { bits_.set(); }
  [[nodiscard]] bool may_hold(std::uint32_t key) const { return bits_[key >> kShift]; }

 private:
  static constexpr int kShift = 24;
  std::bitset<std::size_t{1} << (32 - kShift)> bits_;
};

struct Mention {
  std::uint32_t key;
  std::uint32_t statement;  // an index into the scope's statements

  [[nodiscard]] std::uint64_t order() const { return (std::uint64_t{key} << 32) | statement; }
};

bool is_import(std::string_view statement);

// Appends the keys of a kSimple piece of `text`.
void add_keys(std::string_view text, const syntax::Piece& piece, std::vector<std::uint32_t>& keys);

}  // namespace reprlint::outline
