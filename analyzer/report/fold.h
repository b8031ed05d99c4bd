// Folds findings that share a cause, so that a person reads each cause once.
#pragma once

#include <span>
#include <vector>

#include "analyzer/report/report.h"

namespace reprlint::report {

// Points into the findings that it was made from.
struct Group {
  const Diagnostic* head = nullptr;      // the class at fault, where that has a finding
  const Diagnostic* root = nullptr;      // the RL101 that a head's RL102 comes of, else the head
  std::vector<const rules::Rule*> also;  // other findings about the same recursion
  std::vector<const Diagnostic*> inheritors;  // other classes that get the fault from the same base
};

// Worst first, and otherwise in the order given.
std::vector<Group> fold(std::span<const Diagnostic> findings);

// Lower is worse: by severity, and within one, hangs come first.
int severity_rank(const rules::Rule& rule);
int severity_rank(const rules::Finding& finding);

// Whether its findings may never return, where others raise or do harm and come back.
bool can_hang(const rules::Rule& rule);

// Orders them by severity, with external ones last, and otherwise as they were.
void put_worst_first(std::vector<Diagnostic>& findings);

}  // namespace reprlint::report
