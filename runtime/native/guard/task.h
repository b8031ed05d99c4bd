#pragma once

#include <cstdint>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// A call to make: `function(subject, argument)`, which returns a new reference or raises.
struct Task {
  PyObject* (*function)(PyObject* subject, PyObject* argument) = nullptr;
  PyObject* subject = nullptr;
  PyObject* argument = nullptr;
  std::int16_t budget_scale = 1;  // multiplies the call budget
  bool shows_fields = false;      // in the placeholders of listed values that it formats
  // It is known to be near a barrier, so it is stopped before any step that could make stopping
  // there unclean.
  bool is_suspect = false;
};

}  // namespace reprlint::native
