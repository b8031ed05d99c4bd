// Runs the modules that a plan concerns in the probe's workers, with or without its edits.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analyzer/fix/plan.h"

namespace reprlint::fix {

// Whether they are of one type and rule. A scan and a run may spell a file's name differently.
inline bool is_alike(const rules::Finding& a, const rules::Finding& b) {
  return a.rule == b.rule && a.type == b.type;
}

struct Execution {
  std::vector<report::Diagnostic> observed;
  std::vector<report::Diagnostic> not_reproduced;  // of the plan's mended findings
  std::map<std::string, std::string> failures;     // why a module was not run, by its name

  [[nodiscard]] bool shows(const rules::Finding& finding) const;

  // Whether its class was tried, and did not show it.
  [[nodiscard]] bool clears(const rules::Finding& finding) const;
};

// No file is written. Throws Error if there is no interpreter, or as probe::survey() does.
Execution execute(const scan::Analysis& analysis, const Probe& options, const Plan& plan,
                  bool is_edited);

}  // namespace reprlint::fix
