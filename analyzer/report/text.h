// The parts of the text format, for commands that arrange them in their own way.
#pragma once

#include <span>
#include <string>

#include "analyzer/report/fold.h"
#include "analyzer/report/report.h"

namespace reprlint::report {

// How many of the first causes the text format shows in detail.
std::size_t count_detailed(std::span<const Group> groups, bool full);

// One cause in detail: excerpt, trail and suggestion. Ends with a blank line.
std::string render_group(const Group& group, const TextOptions& options);

// How many causes each package has under each rule. Ends with a blank line.
std::string render_table(std::span<const Group> groups, const TextOptions& options);

}  // namespace reprlint::report
