#pragma once

#include <string>
#include <string_view>

namespace reprlint::launch {

// What a run hid, why and where, from the summary records of all its processes. Empty if it hid
// nothing. A record that a killed process left unfinished is skipped.
std::string closing_table(std::string_view records);

}  // namespace reprlint::launch
