#pragma once

#include <cstdint>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// A call to make: `function(subject, argument)`, which returns a new reference or raises.
struct Task {
  PyObject* (*function)(PyObject* subject, PyObject* argument) = nullptr;
  PyObject* subject = nullptr;
  PyObject* argument = nullptr;
  std::int16_t budget_scale = 1;   // multiplies the budgets
  bool is_always_checked = false;  // even in list-only mode
};

}  // namespace reprlint::native
