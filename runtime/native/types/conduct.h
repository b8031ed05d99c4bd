#pragma once

#include <vector>

#include "runtime/native/types/natives.h"

namespace reprlint::native {

// What the guard must know of a type, because native code calls its special methods with no check
// in between. It is all borrowed, and holds until the type changes.
struct Conduct {
  // A special method that is neither Python nor a native that only reads: `__len__ = rows.pop`.
  PyObject* unusual_method = nullptr;
  bool has_unusual_formatter = false;
  bool has_unusual_lookup = false;

  // The descriptors that compute a special method, and their getters: `__len__ = property(...)`.
  std::vector<const PyObject*> method_makers;

  bool is_native_hazard = false;  // its getters and operators compute, as its repr does
  const catalog::Trusted* trusted = nullptr;
  PyObject* view_of = nullptr;  // the attribute that holds what an instance is a view of
};

// Runs no Python code.
Conduct conduct_of(PyTypeObject* type);

}  // namespace reprlint::native
