// Turns observations into findings, and sets them beside the scan's.
#pragma once

#include <span>
#include <vector>

#include "analyzer/probe/survey.h"
#include "analyzer/report/report.h"

namespace reprlint::probe {

struct Verdicts {
  std::vector<report::Diagnostic> observed;        // by type and code, one for each pair
  std::vector<report::Diagnostic> not_reproduced;  // the rest of the plan's suspicions
  std::vector<rules::Finding> listed;              // one for each entry that the list should have
};

// Only `chosen` rules are reported.
Verdicts judge(const Plan& plan, const Survey& survey, std::span<const rules::Rule* const> chosen);

}  // namespace reprlint::probe
