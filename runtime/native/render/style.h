#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/native/python/object.h"
#include "runtime/native/settings.h"

namespace reprlint::native {

inline constexpr Py_ssize_t kForeignAllowance =
    4;  // another's text is paid for, and may be a table

struct Look;

// How much of a value a caller wants, and may be given.
struct Style {
  Py_ssize_t length = 0;  // of the whole text, roughly: no item is started beyond it
  Py_ssize_t items = 0;   // in any one container
  int nesting = 0;
  int budget_scale = 1;
  bool summarises = false;  // values that are harmless, but large or costly
  bool is_in_library = false;
  Look* look = nullptr;
};

// A tracer meets most of its values inside libraries, where few are ever read.
inline Style for_library(Style style) {
  constexpr std::int64_t kCallsForFullLength = 20;
  constexpr Py_ssize_t kShortest = 40;
  const std::int64_t share = std::min(settings.library_calls, kCallsForFullLength);
  style.length = std::max<std::int64_t>(style.length / kCallsForFullLength * share,
                                        std::min(style.length, kShortest));
  style.is_in_library = true;
  return style;
}

}  // namespace reprlint::native
