// The methods that a decorator or a base generates from a class's fields.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

void run_generated_initialiser(Machine& m, Instance& instance, const Arguments& arguments);

// `owner` is the class that was given the repr.
void run_generated_repr(Machine& m, Instance& instance, const model::Class& owner);

}  // namespace reprlint::flow
