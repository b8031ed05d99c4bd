#pragma once

#include <string>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::fix {

// A function, or a class that is to be given a `__getattr__` of its own.
struct Target {
  const model::Module* module;
  const model::Class* owner;  // may be null
  const outline::Statement* statement;
};

// What is to be added to one target.
struct Mend {
  Target target;
  std::vector<std::string> refused;   // for which this `__getattr__` is to raise AttributeError
  std::vector<std::string> required;  // without which this `__repr__` is to give the default text
  bool guards_reentry = false;        // this `__repr__` is to have `reprlib.recursive_repr`
};

}  // namespace reprlint::fix
