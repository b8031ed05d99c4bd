#pragma once

#include <cstdint>

#include "runtime/native/python/object.h"

namespace reprlint::native {

inline constexpr Py_ssize_t kForeignAllowance =
    4;  // another's text is paid for, and may be a table

// How much of a value a caller wants, and may be given.
struct Style {
  Py_ssize_t length = 0;  // of the whole text, roughly: no item is started beyond it
  Py_ssize_t items = 0;   // in any one container
  int nesting = 0;
  int budget_scale = 1;
  bool summarises = false;  // values that are harmless, but large or costly
};

}  // namespace reprlint::native
