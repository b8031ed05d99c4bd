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
  Walk blank_lookup;           // the same on a blank instance, for its wrong errors
  Walk str;                    // empty if the repr runs `__str__` itself
  std::string_view limit_met;  // by any walk

  // If a lookup or the repr recurses: the fields that `__getattr__` reads and does not refuse.
  Names needed_by_hook;

  Operation recursing = Operation::kLookUpMissing;  // that `lookup.recursion` was met in

  // If a lookup recurses or raises the wrong error: what else fails for it.
  bool breaks_copy = false;      // and `pickle.loads()`, which ask a blank one for `__setstate__`
  bool breaks_deepcopy = false;  // which asks a built one for `__deepcopy__`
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
