// What a metaclass or a class decorator makes of the methods of its classes.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Whether the metaclass of the method's class may put something else in its place.
bool may_be_rewrapped(const Machine& m, const model::Definition& method);

// Runs the metaclass on a class body that holds the method and the class's constants.
Value rewrap(Machine& m, const model::Definition& method, const Value& function);

// Runs the metaclass, the bases' `__init_subclass__` and the decorators of the class that may be
// given this repr. Unset if none assigns it.
Value supply_repr(Machine& m, const model::Definition& repr);

// While either runs: the metaclass is called with this body.
Value run_metaclass(Machine& m, const model::Class& metaclass, const Value& body);

// Likewise: `type.__new__` is given these arguments, or the class is given an attribute.
Value create_class(Machine& m, const Arguments& arguments);
void set_on_class(Machine& m, const model::Class& cls, Text name, const Value& value);

}  // namespace reprlint::flow
