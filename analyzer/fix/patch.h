#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::fix {

// A function, an assignment in a class, or a class that is to be given a `__getattr__` of its own.
struct Target {
  const model::Module* module;
  const model::Class* owner;  // may be null
  const outline::Statement* statement;
};

// A test of one length, ahead of the statement that goes through the items.
struct Cut {
  syntax::Offset visit;  // within that statement
  std::string field;     // mangled; empty for the instance itself
  bool may_be_unset = false;
  bool may_lack_length = false;

  friend bool operator==(const Cut&, const Cut&) = default;
};

// An exception that a missing name raises, and that is to become an AttributeError.
struct WrongError {
  syntax::Offset at;  // within the statement that it leaves `__getattr__` from
  std::string exception;

  friend bool operator==(const WrongError&, const WrongError&) = default;
};

// What is to be added to one target.
struct Patch {
  Target target;
  std::vector<std::string> refused;   // for which this `__getattr__` is to raise AttributeError
  std::vector<std::string> required;  // without which this `__repr__` is to give the default text
  bool guards_reentry = false;        // this `__repr__` is to have `reprlib.recursive_repr`
  std::vector<Cut> cuts;  // where this `__repr__` is to give a count in place of many items
  std::vector<WrongError> wrong_errors;
  bool hides_field = false;  // this declaration is to say `repr=False`

  // The flag that asks for it, if it changes what a healthy object prints.
  [[nodiscard]] std::string_view flag() const {
    return hides_field ? "--hide-secrets" : !cuts.empty() ? "--cut-reprs" : "";
  }
};

}  // namespace reprlint::fix
