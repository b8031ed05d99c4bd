// Truth, comparisons, and the paths that a test splits into.
#pragma once

#include <optional>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// The paths on which a test holds and fails. Either may be absent; the machine is left not live.
struct Split {
  std::optional<Path> yes;
  std::optional<Path> no;
};

Split split(Machine& m, const Value& value);
Split split(Machine& m, const syntax::Expr& test);

// Each gives a bool, or an Unknown if the answer is not settled.
Value truth_of(Machine& m, const Value& value);
Value negate(Machine& m, const Value& value);
Value compare(Machine& m, syntax::Compare::Op op, const Value& left, const Value& right);

// The unsettled answer to a question about `subject`. Asking again gives the same answer.
Value ask(Machine& m, Unknown& subject, Text about, const Value& operand = {});

// Whether any path so far has asked that.
bool was_asked(const Unknown& subject, Text about, const Value& operand = {});

}  // namespace reprlint::flow
