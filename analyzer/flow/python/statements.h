#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Runs the statements in the current frame, for as long as the path stays live. Gives Unset, so
// that it can be the body of a Junction.
Value execute(Machine& m, syntax::Block block);

}  // namespace reprlint::flow
