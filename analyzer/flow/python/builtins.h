#pragma once

#include <optional>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Calls the builtin function or class with this qualified name; nothing if it is not one that is
// modelled.
std::optional<Value> call_builtin(Machine& m, Text name, const Arguments& arguments);

}  // namespace reprlint::flow
