#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/list/name.h"

// What the runtime knows of libraries and of naming conventions. The tables are made at build time
// from rules/catalog/barriers.toml and rules/catalog/runtime/, whose comments say what each means.
namespace reprlint::native::catalog {

// Who answers for what a frame does: a package, by its index in `kPackages`, or one of these two.
using Owner = std::uint8_t;
inline constexpr Owner kNobody = 62;
inline constexpr Owner kPlain = 63;  // code that is known to be harmless

// A bit for each Owner.
using Owners = std::uint64_t;

constexpr Owners bit_of(Owner owner) { return Owners{1} << owner; }

enum class When : std::uint8_t {
  kAlways,
  kSleeps,
  kReads,
  kReceives,
  kTakes,
  kReaps,
  kPrints,
  kEnters,
  kAcquires,
  kReleases,
  kCommits,
  kChanges,
  kWarns,
};

struct Barrier {
  std::string_view name;
  std::string_view does;
  When when = When::kAlways;
  Owners vouches_for = 0;
  std::string_view only_if;
};

struct Summary {
  std::string_view type;
  std::string_view facts;  // separated by spaces
  std::string_view size;
  bool is_stored = false;
};

#include "runtime_catalog.inc"

using Names = std::span<const std::string_view>;

inline bool has(Names names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

inline bool matches_any(Names patterns, std::string_view name) {
  return std::ranges::any_of(
      patterns, [name](std::string_view pattern) { return list::matches(pattern, name); });
}

}  // namespace reprlint::native::catalog
