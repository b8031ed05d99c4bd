#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/list/name.h"
#include "common/support/text.h"

// What the runtime knows of libraries and of naming conventions. The tables are made at build time
// from rules/catalog/barriers.toml and rules/catalog/runtime/, whose comments say what each means.
namespace reprlint::native::catalog {

// Names, separated by spaces.
struct Words {
  std::string_view text;

  template <typename Test>
  bool any(Test test) const {
    for (std::string_view rest = text; !rest.empty();) {
      if (test(take_until(rest, ' '))) return true;
    }
    return false;
  }
  bool has(std::string_view name) const {
    return any([name](std::string_view word) { return word == name; });
  }
};

enum class Use : std::uint8_t {
  kKeeps,
  kPeeks,
  kInspects,
  kReads,
  kFormats,
  kWraps,  // these four iterate
  kDraws,
  kSorts,
  kConsumes,
  kRefused,
};

enum class As : std::uint8_t {
  kItself,
  kUseDecimalContext,
  kSetContext,
  kTakeLock,
  kReleaseLock,
  kUseOwnView,
  kStoreSlice,
  kMakeClass,
  kFillFields,
  kLoadAttribute,  // the guard takes these in the native's place
  kStoreAttribute,
  kGetattr,
  kHasattr,
  kSetattr,
  kLoadItem,
  kConstruct,
};

// Some of a call's arguments.
struct Places {
  unsigned positions = 0;  // a bit for each
  Words keywords;
};

struct Native {
  Words names;
  Use use = Use::kReads;
  As as = As::kItself;
  Places changes;
  Places calls;
  std::string_view changes_from;
  std::string_view unless;
  std::string_view stand_in;
  std::string_view does;
};

struct Barrier {
  std::string_view name;
  std::string_view does;
};

struct Summary {
  std::string_view type;
  std::string_view facts;  // separated by spaces
  std::string_view size;
  std::string_view at_hand;
  std::string_view numbers;
  bool is_stored = false;
};

struct Trusted {
  Words types;
  Words packages;
  Words through;
  Words outputs;
};

#include "runtime_catalog.inc"

// A bit for each row of `kTrusted`.
using Libraries = std::uint32_t;
static_assert(std::size(kTrusted) <= 32);

inline Libraries bit_of(const Trusted& library) { return Libraries{1} << (&library - kTrusted); }

using Names = std::span<const std::string_view>;

inline bool has(Names names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

inline bool matches_any(Names patterns, std::string_view name) {
  return std::ranges::any_of(
      patterns, [name](std::string_view pattern) { return list::matches(pattern, name); });
}

}  // namespace reprlint::native::catalog
