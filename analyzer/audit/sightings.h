// What the processes of an audited command wrote, set beside the project's source.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/workspace/project.h"
#include "rules/finding.h"

namespace reprlint::audit {

// One thing that happened in a trial. `runtime/reprlint/_audit/trials.py` has the words.
struct Sighting {
  std::string trial;    // "repr", "str" or "lookup"
  std::string outcome;  // a placeholder's reason, or "store", "change", "lock", "shows" and so on
  std::string detail;   // what was refused, the exception's class, or a field's name
  std::vector<rules::Step> trail;
  std::optional<rules::Step> made;  // the project's line that made the instance
  std::string test;                 // may be empty
};

// A class statement of the project, or a module that has a `__getattr__`.
struct Subject {
  std::string type;
  rules::Place place;
  bool has_own_methods = false;  // a `__repr__`, a `__str__` or a hook for attributes
  bool was_seen = false;
  std::vector<Sighting> sightings;
};

// A line that a killed process left unfinished is skipped.
std::vector<Subject> read_subjects(const workspace::Project& project, std::string_view lines);

}  // namespace reprlint::audit
