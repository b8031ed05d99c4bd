#pragma once

#include "analyzer/flow/machine.h"

namespace reprlint::flow {

// Calls a class.
Value construct(Machine& m, const model::Class& cls, const Arguments& arguments);

}  // namespace reprlint::flow
