#pragma once

#include <optional>

#include "analyzer/flow/machine.h"

namespace reprlint::flow {

// The data whose size decides the cost of a finished walk, if any does.
std::optional<Growth> find_growth(const Machine& m);

}  // namespace reprlint::flow
