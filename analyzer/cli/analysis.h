// A scan as every command does it: configuration, then files, then rules.
#pragma once

#include <filesystem>
#include <vector>

#include "analyzer/cli/config.h"
#include "analyzer/cli/options.h"
#include "analyzer/scan/scan.h"
#include "analyzer/workspace/project.h"

namespace reprlint::cli {

struct Analysis {
  Config config;
  std::vector<const rules::Rule*> rules;
  std::vector<std::filesystem::path> paths;  // the current folder if none was named
  workspace::Project project;
  scan::Result result;  // with the findings that ignores silence
};

// Reads the configuration and finds the files, leaving `result` empty. Throws Error on a missing
// path, an unknown rule or a bad configuration.
Analysis prepare(const AnalysisOptions& options);

// Fills in the result of a prepared analysis.
void complete(Analysis& analysis, unsigned threads, bool exits_soon = false);

// prepare(), then complete(), for a command that exits once it has reported.
Analysis analyse(const AnalysisOptions& options);

}  // namespace reprlint::cli
