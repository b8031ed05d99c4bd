#pragma once

#include <optional>
#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// The visits of a finished walk that no assumption excuses.
std::vector<Growth> find_growth(const Machine& m);

// A generated repr, which `owner` gives to `cls`, prints a shared node once for each way to it, if
// its fields can fan out and lead to the class again.
std::optional<Growth> find_nesting(const model::Class& cls, const model::Class& owner);

}  // namespace reprlint::flow
