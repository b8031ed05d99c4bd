#pragma once

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

namespace reprlint::native {

// All evaluate the lists' conditions on one instance, which may call its `__len__` under the
// guard, and so throw Interrupt.

// Why the lists hide this instance of `record`'s type, if they do.
Why listed_why(PyObject* object, TypeRecord& record);

// False if an `on=getattr` entry applies to this object.
bool may_probe(PyObject* object);

// Whether an entry of either kind applies that a person wrote, or that is for at least this harm.
bool is_listed_for(Harm harm, PyObject* object);

}  // namespace reprlint::native
