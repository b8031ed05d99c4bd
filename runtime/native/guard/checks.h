#pragma once

#include "runtime/native/python/object.h"

// Checked copies of code. Each check is a constant of the copy, and evaluating `-check` puts the
// step's real operands, which lie under it on the frame's stack, to the policy.
namespace reprlint::native {

// Once, before any other use. False, with an exception set, on failure.
bool prepare_checks();

// Null, with an exception set, on failure. A copy runs only under the guard. One for a rehearsal
// runs anywhere, and its checks only see that they find their operands: that tests the rewriting.
Ref checked_copy(PyCodeObject* code, bool is_rehearsal = false);

}  // namespace reprlint::native
