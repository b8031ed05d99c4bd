#pragma once

#include "runtime/native/guard/guard.h"
#include "runtime/native/reason.h"
#include "runtime/native/render/style.h"
#include "runtime/native/types/record.h"

// Running other people's formatting code: whether to, the guard around it, and what is learned from
// it. The lists have been consulted already. Both functions throw Interrupt.
namespace reprlint::native {

// The value, if there is one, is a str.
Attempt foreign_repr(PyObject* object, TypeRecord& record, const Style& style,
                     PyThreadState* thread);

// Calls `formatter(object)`. Its cost is not charged to the type, since it is the host's code.
Attempt foreign_format(PyObject* formatter, PyObject* object, TypeRecord& record,
                       const Style& style);

// The reason to give for an exception that a repr raised.
Why why_of_error(PyObject* error);

}  // namespace reprlint::native
