#pragma once

#include "runtime/native/python/object.h"

namespace reprlint::native {

// Thrown up to the entry point when something that belongs to the program was raised inside a repr:
// KeyboardInterrupt, SystemExit, or whatever a signal handler raised.
struct Interrupt {
  Ref exception;
};

// Whether the pending exception is KeyboardInterrupt or SystemExit.
inline bool is_interrupt_pending() {
  return PyErr_ExceptionMatches(PyExc_KeyboardInterrupt) != 0 ||
         PyErr_ExceptionMatches(PyExc_SystemExit) != 0;
}

// Clears the pending exception, and throws Interrupt if it is one of those two.
void dismiss_error();

// Raises `exception` in this thread as soon as it runs Python code outside the guard. A tracer's
// callback needs this, since the tracer may discard what the callback raises.
void raise_later(Ref exception);

}  // namespace reprlint::native
