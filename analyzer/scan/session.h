// A scan as every command does it: configuration, then files, then rules, then suppression.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/report/report.h"
#include "analyzer/scan/scan.h"
#include "analyzer/workspace/config.h"
#include "analyzer/workspace/project.h"
#include "common/support/stop.h"

namespace reprlint::scan {

// What to scan, and how.
struct Request {
  std::vector<Path> paths;  // the current folder if there is none
  std::optional<Path> python;
  std::optional<Path> config;        // found upward when absent
  workspace::RuleChoice rules;       // applied after the configuration's
  std::vector<std::string> exclude;  // beside the configuration's; relative to the current folder
  bool force_exclude = false;        // both apply to `paths` themselves
  bool tracked_only = false;         // by git; installed files are scanned all the same
  unsigned threads = 0;              // 0: one per core
  Caching caching = Caching::kNone;
};

struct Analysis {
  workspace::Config config;
  std::vector<const rules::Rule*> rules;
  std::vector<Path> paths;
  workspace::Project project;
  unsigned threads = 0;
  Caching caching = Caching::kNone;
  std::function<void(std::size_t)> before_examining;  // as in Options
  // A process that is about to end can save the time: a tenth of a large scan's, on one thread.
  bool frees_model = true;
  Result result;  // with the findings that ignores silence, which a list keeps
};

// Files in, report out. A session prints nothing and never exits, and it holds nothing of a scan
// that has returned. Each scan reads the workspace afresh.
class Session {
 public:
  workspace::Workspace workspace;

  // All three steps below. Throws as they do.
  [[nodiscard]] report::Report check(const Request& request, const Stop& stop = {}) const;

  // Reads the configuration and finds the files, leaving `result` empty. Throws Error on a missing
  // path, an unknown rule or a bad configuration.
  [[nodiscard]] Analysis prepare(const Request& request) const;

  // The request's configuration alone. Throws likewise.
  [[nodiscard]] workspace::Config configuration(const Request& request) const;
};

// Fills in the result of a prepared analysis. Throws Cancelled soon after a stop is requested.
void complete(Analysis& analysis, const Stop& stop = {});

// Moves the result into a report: without the findings that ignores silence, with the external ones
// marked, and worst first.
report::Report take_report(Analysis& analysis);

// Marks the findings with no step in the project's files, and counts them.
std::size_t mark_external(std::vector<report::Diagnostic>& findings,
                          const workspace::Project& project);

}  // namespace reprlint::scan
