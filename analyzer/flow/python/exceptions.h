// The statements that raise, catch and clean up.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

void execute_raise(Machine& m, const syntax::Raise& statement);
void execute_try(Machine& m, const syntax::Try& statement);
void execute_with(Machine& m, const syntax::With& statement);

}  // namespace reprlint::flow
