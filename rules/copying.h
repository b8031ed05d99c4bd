// A fault that only an unbuilt instance has reaches a program through `copy` and `pickle`, which
// make one. RL101 and RL104 are notes where it does not.
#pragma once

#include "rules/check.h"

namespace reprlint::rules {

// Whether copying fails, for a class that somebody may copy: one that is public, and that does not
// stand for a stream or a connection.
bool breaks_likely_copy(const Subject& subject);

}  // namespace reprlint::rules
