#pragma once

#include "runtime/native/python/object.h"

namespace reprlint::native {

// The functions of `reprlint audit`, which `_native.pyi` documents. Ends with an empty entry.
PyMethodDef* audit_functions();

}  // namespace reprlint::native
