#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Calls a class.
Value construct(Machine& m, const model::Class& cls, const Arguments& arguments);

}  // namespace reprlint::flow
