#pragma once

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

namespace reprlint::native {

// Both evaluate the lists' conditions on one instance, which may call its `__len__` under the
// guard, and so throw Interrupt.

// Why the lists hide this instance of `record`'s type, if they do.
Why listed_why(PyObject* object, TypeRecord& record);

// False if an `on=getattr` entry applies to this object.
bool may_probe(PyObject* object);

}  // namespace reprlint::native
