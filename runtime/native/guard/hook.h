#pragma once

#include "runtime/native/python/compat.h"

// The frame-evaluation function (PEP 523). It is interpreter-wide, so it lasts from the first
// `acquire` to the last `release`, on any thread. Frames that belong to a Watch go to it; all
// others go to the function that we displaced.
namespace reprlint::native::hook {

void acquire(PyInterpreterState* interpreter);

// Another tool, or a thread that is short of stack, may have removed it while other threads ran.
// False if it cannot be put back.
bool ensure(PyInterpreterState* interpreter);

// Puts back what we found, unless another tool has since installed its own function.
void release(PyInterpreterState* interpreter);

// After a fork: releases on behalf of threads that no longer exist.
void abandon(PyInterpreterState* interpreter, int count);

}  // namespace reprlint::native::hook
