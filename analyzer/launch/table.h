#pragma once

#include <string>
#include <vector>

#include "analyzer/launch/summary.h"

namespace reprlint::launch {

// What a run hid, why and where, in a few lines of at most 80 columns. Empty if it hid nothing.
std::string closing_table(std::vector<Hidden> hidden);

}  // namespace reprlint::launch
