#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Evaluates in the current frame.
Value evaluate(Machine& m, const syntax::Expr& expr);

// `left OP right`, for an operator as it is written.
Value apply_operator(Machine& m, Text op, const Value& left, const Value& right);

// The attribute's name as the current frame's class mangles it.
Text attribute_name(Machine& m, const syntax::Attribute& attribute);

}  // namespace reprlint::flow
