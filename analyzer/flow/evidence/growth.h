#pragma once

#include <optional>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// The data whose size decides the cost of a finished walk, if any does.
std::optional<Growth> find_growth(const Machine& m);

// A generated repr, which `owner` gives to `cls`, prints a shared node once for each way to it, if
// its fields can fan out.
std::optional<Growth> find_nesting(const model::Class& cls, const model::Class& owner);

}  // namespace reprlint::flow
