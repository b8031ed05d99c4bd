#include "analyzer/cli/analysis.h"

#include <array>

#include "analyzer/cli/selection.h"
#include "analyzer/workspace/patterns.h"

namespace reprlint::cli {

Analysis prepare(const AnalysisOptions& options) {
  Analysis analysis{.paths = options.paths};
  if (analysis.paths.empty()) analysis.paths.emplace_back(".");
  analysis.config = options.config ? read_config(*options.config) : find_config(analysis.paths);
  const Config& config = analysis.config;
  analysis.rules = choose_rules(std::array{config.rules, options.rules});

  if (options.force_exclude) {
    const workspace::PathPatterns excluded(config.exclude, config.base());
    std::erase_if(analysis.paths, [&](const auto& path) { return excluded.matches(path); });
    if (analysis.paths.empty()) return analysis;
  }
  analysis.project = workspace::find_project({.paths = analysis.paths,
                                              .python = options.python,
                                              .search_paths = config.search_paths,
                                              .exclude = config.exclude,
                                              .exclude_base = config.base(),
                                              .threads = options.threads});
  return analysis;
}

void complete(Analysis& analysis, unsigned threads, bool exits_soon) {
  analysis.result = scan::run(analysis.project, {.rules = analysis.rules,
                                                 .catalog = analysis.config.catalog,
                                                 .leaves_memory_to_exit = exits_soon,
                                                 .threads = threads});
}

Analysis analyse(const AnalysisOptions& options) {
  Analysis analysis = prepare(options);
  complete(analysis, options.threads, /*exits_soon=*/true);
  return analysis;
}

}  // namespace reprlint::cli
