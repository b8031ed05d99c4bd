#pragma once

#include <cstdint>

#include "runtime/native/guard/guard.h"
#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

// Running other people's formatting code: the back-off before it, the guard around it, and what is
// learned after it. The lists have been consulted already. Both functions throw Interrupt.
namespace reprlint::native {

// The value, if there is one, is a str. An item is a value inside a container.
Attempt foreign_repr(PyObject* object, TypeRecord& record, bool is_item, std::int64_t budget_scale,
                     PyThreadState* thread);

// Calls `formatter(object)`. Its time is not charged to the type, since it is the host's code.
Attempt foreign_format(PyObject* formatter, PyObject* object, TypeRecord& record,
                       std::int64_t budget_scale);

// The reason to give for an exception that a repr raised.
Why why_of_error(PyObject* error);

}  // namespace reprlint::native
