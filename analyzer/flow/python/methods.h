#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Calls `method.receiver`'s method `method.name`, which has no source: that of a builtin value, of
// a native base, or of an object whose class is not known.
Value call_opaque_method(Machine& m, const Unknown& method, const Arguments& arguments);

}  // namespace reprlint::flow
