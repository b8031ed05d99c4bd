// Turns sightings into findings, and sets them beside the scan's.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analyzer/audit/sightings.h"
#include "analyzer/report/report.h"
#include "analyzer/scan/session.h"

namespace reprlint::audit {

struct Verdicts {
  std::vector<report::Diagnostic> observed;        // one for each type and rule
  std::vector<report::Diagnostic> not_reproduced;  // the rest of the scan's findings
  std::vector<std::string>
      undecided;  // the types whose repr met a step that the guard does not know
};

// Only the analysis's rules are reported.
Verdicts judge(std::span<const Subject> subjects, const scan::Analysis& analysis);

}  // namespace reprlint::audit
