// Findings that the user has silenced, with a comment or with `per-file-ignores`.
#pragma once

#include <cstddef>
#include <vector>

#include "analyzer/cli/config.h"
#include "analyzer/report/report.h"

namespace reprlint::cli {

// Removes them from `findings`, and returns how many there were. A finding that is silenced for a
// class is silenced for those that inherit it. An unknown rule in a comment is said on standard
// error.
std::size_t drop_ignored(std::vector<report::Diagnostic>& findings, const Config& config);

}  // namespace reprlint::cli
