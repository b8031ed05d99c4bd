#pragma once

#include "runtime/native/python/object.h"

namespace reprlint::native {

// A function whose whole body is `return repr(self.NAME)` or `return self.NAME`.
struct Delegation {
  PyObject* attribute = nullptr;  // borrowed from the code; null for any other function
  bool takes_repr = false;
};

// Runs no Python code. Throws std::bad_alloc.
Delegation delegation_of(const PyFunctionObject* function);

}  // namespace reprlint::native
