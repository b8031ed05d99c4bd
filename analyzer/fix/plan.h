// Finds fixes, and proves each by scanning the edited text. It writes and prints nothing.
#pragma once

#include <string>
#include <vector>

#include "analyzer/fix/edits.h"
#include "analyzer/report/report.h"
#include "analyzer/scan/session.h"

namespace reprlint::fix {

struct FileChange {
  workspace::File file;
  std::string bytes;  // as they were analysed
  std::vector<Edit> edits;
};

struct Plan {
  std::vector<FileChange> changes;
  std::vector<report::Diagnostic> mended;    // the findings that the changes remove
  report::Report remaining;                  // the scan of the edited files
  std::vector<workspace::Warning> rejected;  // fixes that were tried and left out, and why
};

// Only the files that the request scans are changed. Throws as a scan does.
Plan plan_fixes(const scan::Session& session, const scan::Request& request);

}  // namespace reprlint::fix
