// Imports, and the attributes of modules.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

void execute_import(Machine& m, const syntax::Import& statement);

// `importlib.import_module(name, package)`.
Value import_module(Machine& m, const Value& name, const Value& package);

Value get_module_attribute(Machine& m, const model::Module& module, Text name);

// The module's own `__getattr__`, or null.
const model::Definition* module_hook(const model::Module& module);

}  // namespace reprlint::flow
