#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Checks a call about to start against the calls under way. True if it is not to be run; if that is
// because it would go on for ever, the recursion is noted and RecursionError is raised.
//
// A function entered a second time may be about to meet a guard that it set the first time, so it
// is the third entry that counts.
bool is_reentry(Machine& m, const Frame& frame);

}  // namespace reprlint::flow
