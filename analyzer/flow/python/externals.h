// Calls to things with no source to follow, as the catalog describes them.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

Value call_external(Machine& m, const model::External& external, const Arguments& arguments);

// `callee` is the function, class or external that `entry` describes.
Value call_described(Machine& m, const catalog::Call& entry, const Value& callee,
                     const Arguments& arguments);

}  // namespace reprlint::flow
