// A fix, as the text format and the page show it.
#pragma once

#include <string>
#include <vector>

#include "analyzer/report/report.h"

namespace reprlint::report {

struct ChangedLine {
  char sign;          // '-' or '+'
  std::string text;   // printable, without the indentation that its neighbours share
  std::string place;  // "pkg/mod.py:12", on the first of a run of lines
};

std::vector<ChangedLine> changed_lines(const Fix& fix);

// "reprlint fix --cut-reprs".
std::string command_for(const Fix& fix);

}  // namespace reprlint::report
