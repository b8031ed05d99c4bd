// What RL104 finds, for `fix` to convert.
#pragma once

#include <vector>

#include "rules/check.h"

namespace reprlint::rules {

// The exceptions that a lookup raises for its missing name where it means AttributeError: a built
// instance's, and then a blank one's.
std::vector<flow::Exit> find_mistaken_errors(const flow::Facts& facts);

}  // namespace reprlint::rules
