// What the interpreter takes for granted. docs/rules.md lists these for users, with the rules' own.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow::assume {

// The loop climbs a tree or takes a number apart, and so ends within a logarithm of the data.
bool loop_is_short(const Machine& m, const syntax::While& loop);

// A private attribute, asked of an object of any class, is a marker that few objects carry.
bool marker_is_absent(Text name);

// A class's public default, if it is a number or is empty, is there to be set from outside.
bool default_is_replaced(Text name, const Value& value);

}  // namespace reprlint::flow::assume
