// The values of a module's or a class's attributes. Each is evaluated when first needed, apart from
// the walk: what it does is not the subject's doing, and what it makes is there on every path.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

Value value_of(Machine& m, const model::Symbol& symbol);

// An expression that was evaluated when its module was imported.
Value evaluate_at(Machine& m, model::Site site, const syntax::Expr& expr);

// The default of one of the closure's parameters.
Value default_value(Machine& m, const Closure& closure, const syntax::Expr& expr);

// Applies decorators, given outermost first. One whose result is unknown is taken to be
// transparent.
Value decorate(Machine& m, syntax::Exprs decorators, Value function);

// The dict of what the walk itself has assigned in a module.
Collection* globals_of(Machine& m, const model::Module& module);

// Unset unless the walk has assigned it.
Value assigned_global(Machine& m, const model::Module& module, Text name);

}  // namespace reprlint::flow
