#pragma once

#include <optional>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Nothing if an abstract class, or one that is not known, might accept it.
std::optional<bool> is_subclass(const model::Class& cls, const Value& bases, int depth_left = 2);

// Calls the builtin function or class with this qualified name; nothing if it is not one that is
// modelled.
std::optional<Value> call_builtin(Machine& m, Text name, const Arguments& arguments);

}  // namespace reprlint::flow
