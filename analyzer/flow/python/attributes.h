// Attribute lookup and assignment, in the order that CPython follows.
#pragma once

#include <initializer_list>
#include <optional>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

Value get_attribute(Machine& m, const Value& object, Text name);

// An Unset value deletes.
void set_attribute(Machine& m, const Value& object, Text name, const Value& value);

// `object.__getattribute__` and `object.__setattr__`, which skip the class's hooks.
Value get_plain_attribute(Machine& m, Instance& instance, Text name);
void set_plain_attribute(Machine& m, Instance& instance, Text name, const Value& value);

// Whether the class defines the method in Python.
bool defines(const Instance& instance, Text name);

// Calls a special method as an operator does: found on the class, with no `__getattr__`. Gives
// nothing unless it is defined in Python.
std::optional<Value> call_special(Machine& m, Instance& instance, Text name,
                                  const Arguments& arguments);
std::optional<Value> call_special(Machine& m, Instance& instance, Text name,
                                  std::initializer_list<Value> arguments = {});

}  // namespace reprlint::flow
