#pragma once

#include "runtime/native/python/object.h"

namespace reprlint::native {

// `_native.try_out`
PyObject* try_out(PyObject* module, PyObject* arguments);

}  // namespace reprlint::native
