#pragma once

#include "runtime/native/python/interrupt.h"

namespace reprlint::native {

// Whether the exception came to the repr from outside: from a signal handler, another thread or
// another greenlet. Runs no Python code.
bool belongs_to_program(PyObject* exception);

// Clears the pending exception and returns it. Throws Interrupt if it belongs to the program.
Ref dismiss_error();

// Raises `exception` in this thread as soon as it runs Python code outside the guard. A tracer's
// callback needs this, since the tracer may discard what the callback raises.
void raise_later(Ref exception);

}  // namespace reprlint::native
