#pragma once

#include "runtime/native/python/compat.h"

// The frame-evaluation function (PEP 523) and the pause in garbage collection. Both are
// interpreter-wide, so they last from the first `acquire` to the last `release`, on any thread.
// Frames that belong to a Watch go to it; all others go to the function that we displaced.
namespace reprlint::native::hook {

void acquire(PyInterpreterState* interpreter);

// Puts back what we found, unless another tool has since installed its own function. May run the
// collector, and with it signal handlers: false if one of them raised.
[[nodiscard]] bool release(PyInterpreterState* interpreter);

// After a fork: releases on behalf of threads that no longer exist.
void abandon(PyInterpreterState* interpreter, int count);

}  // namespace reprlint::native::hook
