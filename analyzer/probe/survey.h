// Shares packages out among workers, and collects what they observe.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "analyzer/probe/observation.h"
#include "analyzer/probe/worker.h"
#include "rules/finding.h"

namespace reprlint::probe {

struct Survey {
  std::vector<Subject> subjects;                // by name
  std::map<std::string, std::string> failures;  // why a module was not probed, by its name
  std::size_t modules = 0;                      // those included
};

struct Plan {
  Settings settings;
  std::vector<Package> packages;
  std::span<const rules::Finding> suspicions;  // the scan's findings
  bool describe_raising = false;               // a plain exception is a finding too
  unsigned threads = 0;                        // 0: one per core
};

// Whatever a module or a class does costs only itself. Throws Error if a worker cannot start, or
// the user interrupts; no worker is left running.
Survey survey(const Plan& plan);

}  // namespace reprlint::probe
