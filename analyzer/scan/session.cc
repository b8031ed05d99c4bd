#include "analyzer/scan/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "analyzer/report/fold.h"
#include "analyzer/scan/ignores.h"
#include "analyzer/scan/selection.h"
#include "analyzer/workspace/tracked.h"
#include "common/support/hash.h"

namespace reprlint::scan {

std::size_t mark_external(std::vector<report::Diagnostic>& findings,
                          const workspace::Project& project) {
  TextSet<std::string_view> scanned;
  for (const workspace::File& file : project.files) scanned.insert(file.path);
  const auto is_scanned = [&](const rules::Step& step) {
    return scanned.contains(step.place.file);
  };
  for (report::Diagnostic& finding : findings) {
    finding.is_external = !finding.trail.empty() && std::ranges::none_of(finding.trail, is_scanned);
  }
  return std::ranges::count(findings, true, &report::Diagnostic::is_external);
}

report::Report Session::check(const Request& request, const Stop& stop) const {
  Analysis analysis = prepare(request);
  complete(analysis, stop);
  return take_report(analysis);
}

workspace::Config Session::configuration(const Request& request) const {
  workspace::Config config = request.config ? workspace::read_config(workspace, *request.config)
                                            : workspace::find_config(workspace, request.paths);
  for (const auto& [selector, line] : config.selectors) {
    if (is_selector(selector)) continue;
    throw Error(fmt::format("{}:{}: {}", os::for_display(config.file).string(), line,
                            unknown_rule(selector)));
  }
  return config;
}

Analysis Session::prepare(const Request& request) const {
  Analysis analysis{.config = configuration(request),
                    .paths = request.paths,
                    .threads = request.threads,
                    .caching = request.caching};
  if (analysis.paths.empty()) analysis.paths.emplace_back(".");
  const workspace::Config& config = analysis.config;
  analysis.rules = choose_rules(std::array{config.rules, request.rules});

  const std::vector exclude = {workspace::PathPatterns::typed(config.exclude, config.base()),
                               workspace::PathPatterns::typed(request.exclude, ".")};
  if (request.force_exclude) {
    std::erase_if(analysis.paths, [&](const Path& path) {
      return std::ranges::any_of(exclude, [&](const auto& each) { return each.matches(path); });
    });
    if (analysis.paths.empty()) return analysis;
  }
  analysis.project = workspace::find_project(workspace, {.paths = analysis.paths,
                                                         .python = request.python,
                                                         .search_paths = config.search_paths,
                                                         .exclude = exclude,
                                                         .threads = request.threads});
  if (request.tracked_only) workspace::drop_untracked(analysis.project);
  return analysis;
}

void complete(Analysis& analysis, const Stop& stop) {
  analysis.result = run(analysis.project, {.rules = analysis.rules,
                                           .catalog = analysis.config.catalog,
                                           .threads = analysis.threads,
                                           .stop = stop,
                                           .frees_model = analysis.frees_model,
                                           .caching = analysis.caching,
                                           .before_examining = analysis.before_examining});
}

report::Report take_report(Analysis& analysis) {
  Result result = std::move(analysis.result);
  report::Report report{.warnings = std::move(result.warnings)};
  report.findings.reserve(result.findings.size());
  for (rules::Finding& finding : result.findings) report.findings.push_back({std::move(finding)});

  Ignores ignores(analysis);
  const std::size_t ignored = ignores.drop(report.findings);
  ignores.add_unused(report.findings);
  ignores.add_warnings(report.warnings);
  report.counts = {{"files", result.files},
                   {"classes", result.classes},
                   {"ignored", ignored},
                   {"external", mark_external(report.findings, analysis.project)}};
  report::put_worst_first(report.findings);
  return report;
}

}  // namespace reprlint::scan
