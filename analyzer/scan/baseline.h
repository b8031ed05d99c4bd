// A record of the findings that a project already has, so that only new ones fail a run.
#pragma once

#include <cstddef>
#include <vector>

#include "analyzer/scan/session.h"

namespace reprlint::scan {

// Removes the findings that the baseline knows, and returns them. Throws Error if it is missing or
// is no baseline.
std::vector<report::Diagnostic> drop_baselined(std::vector<report::Diagnostic>& findings,
                                               const Analysis& analysis, const Path& path);

// Records the causes of these findings, external ones aside, in the place of those that the
// baseline has for the files and rules of this scan. Throws if it cannot, and then leaves the file
// as it was.
void update_baseline(const std::vector<report::Diagnostic>& findings, const Analysis& analysis,
                     const Path& path);

}  // namespace reprlint::scan
