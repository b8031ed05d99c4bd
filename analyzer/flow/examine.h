// The entry point of this stage: which walks are made, and the facts drawn from them.
#pragma once

#include "analyzer/flow/walks.h"
#include "analyzer/model/class.h"
#include "analyzer/model/module.h"

namespace reprlint::flow {

// The events of each are those of a built instance. A recursion may be a blank one's, and an
// exception is always one from before `__init__` has finished. A walk that was not needed is empty.
struct Facts {
  Walk repr;
  Walk lookup;                 // of an attribute that the instance lacks
  Walk str;                    // empty if the repr runs `__str__` itself
  std::string_view limit_met;  // by any walk

  // If a lookup or the repr recurses: the fields that `__getattr__` reads and does not refuse.
  Names needed_by_hook;
};

struct Wanted {
  bool raises = false;  // `repr.raise`, which takes further walks
};

// Runs `repr(x)` and a failing lookup, each on a blank instance and on a built one, and `str(x)` on
// a built one. Thread-safe.
Facts examine(const model::Class& cls, Wanted wanted);

// Runs the module's `__getattr__`, if it has one.
Facts examine(const model::Module& module);

}  // namespace reprlint::flow
