// Calling a value. The arguments need only last for the call.
#pragma once

#include <initializer_list>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

Value call(Machine& m, const Value& callee, const Arguments& arguments);
Value call(Machine& m, const Value& callee, std::initializer_list<Value> arguments);

// Calls a special method if the receiver is an instance, and an ordinary one otherwise.
Value call_method(Machine& m, const Value& receiver, Text name,
                  std::initializer_list<Value> arguments = {});

// A function defined in the current frame.
Closure* make_closure(Machine& m, const syntax::Function& function);

// Runs the body to its end, once. Gives the Items that it yields, or Unset if the path has ended.
Value run_generator(Machine& m, Generator& generator);

// The result of a call that is not followed.
Unknown* opaque_result(Machine& m, const Arguments& arguments, const Origin& callee = {});

// The same, for a callee about which nothing at all is known.
Unknown* call_unseen(Machine& m, const Arguments& arguments, const Origin& callee = {});

}  // namespace reprlint::flow
