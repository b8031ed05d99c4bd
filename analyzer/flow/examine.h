// The entry point of this stage: which walks are made, and the facts drawn from them.
#pragma once

#include "analyzer/flow/facts.h"
#include "analyzer/model/class.h"
#include "analyzer/model/module.h"

namespace reprlint::flow {

struct Wanted {
  bool raises = false;  // Behaviour::raise, which takes further walks
};

// Runs `repr(x)` and a failing lookup, each on a blank instance and on a built one, and `str(x)` on
// a built one. Thread-safe.
Facts examine(const model::Class& cls, Wanted wanted);

// Runs the module's `__getattr__`, if it has one.
Facts examine(const model::Module& module);

}  // namespace reprlint::flow
