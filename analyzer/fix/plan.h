// Finds fixes, and proves each by scanning the edited text. It writes and prints nothing.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analyzer/fix/edits.h"
#include "analyzer/report/report.h"
#include "analyzer/scan/session.h"
#include "common/support/stop.h"

namespace reprlint::fix {

// For running the edited code, as `reprlint probe` would.
struct Probe {
  std::string setup;  // Python to run before anything is imported
};

struct Options {
  bool cuts_reprs = false;
  bool hides_secrets = false;
  std::optional<Probe> probe;                  // without it, nothing is run
  std::optional<std::set<std::string>> focus;  // the only files to edit and to scan, by their paths
  Stop stop;                                   // once it is requested, scan::Cancelled is thrown
};

struct FileChange {
  workspace::File file;
  std::string bytes;                                    // as they were analysed
  std::shared_ptr<const workspace::SourceText> source;  // likewise
  Edits edits;
};

struct Plan {
  std::vector<FileChange> changes;
  // The findings that the changes remove, each with its fix, and its evidence if there was a probe.
  std::vector<report::Diagnostic> mended;
  report::Report remaining;                  // the scan of the edited files
  std::vector<workspace::Warning> warnings;  // fixes that were left out, and modules not run
};

// Only the files of the analysis are changed. Throws as a scan and a probe do.
Plan plan_fixes(scan::Analysis prepared, const Options& options);

// Gives the findings of a scan their fixes, those that need a flag included. To be quick it leaves
// installed files out, and scans again only the files that hold the wanted findings and their
// trails.
void attach_fixes(std::span<report::Diagnostic> findings, scan::Analysis prepared,
                  const std::function<bool(const report::Diagnostic&)>& is_wanted = {},
                  const Stop& stop = {});

}  // namespace reprlint::fix
