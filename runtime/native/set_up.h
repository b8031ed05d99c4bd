#pragma once

#include "runtime/native/python/compat.h"

namespace reprlint::native {

// The functions of `reprlint._native` that set the runtime up, and keep it in step with the
// process. `_native.pyi` documents them.
PyMethodDef* set_up_functions();

}  // namespace reprlint::native
