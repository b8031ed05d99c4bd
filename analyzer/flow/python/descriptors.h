// The descriptor protocol: what reading or assigning a class's attribute through an instance does.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

bool is_descriptor(const Value& attribute);

// Whether it takes precedence over the instance's own `__dict__`.
bool is_data_descriptor(const Value& attribute);

// `attribute.__get__`. `receiver` is an instance of `cls`, or the class itself.
Value read_through(Machine& m, const Value& attribute, const Value& receiver,
                   const model::Class& cls, Text name);

// `attribute.__set__`. False if it has none, so that the instance's field is to be assigned.
bool set_through(Machine& m, const Value& attribute, Instance& instance, const Value& value);

// `callee` with `first` as its first argument.
Value bind_argument(Machine& m, const Value& callee, const Value& first);

}  // namespace reprlint::flow
