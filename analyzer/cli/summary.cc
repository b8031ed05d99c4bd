#include "analyzer/cli/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "analyzer/report/console.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/baseline.h"
#include "analyzer/workspace/roots.h"
#include "common/platform/file.h"
#include "common/support/hash.h"
#include "common/support/spelling.h"

namespace reprlint::cli {
namespace {

// The top of the repository that holds the current folder, else that folder.
Path repository() { return workspace::repository_root({}, ".").value_or(os::current_folder()); }

std::string render(const report::Report& report, const OutputOptions& options) {
  if (options.format == "concise") return report::render_concise(report, report::output_style());
  if (options.format == "github") return report::render_github(report, repository());
  if (options.format == "json") return report::render_json(report);
  if (options.format == "sarif")
    return report::render_sarif(report, repository(), REPRLINT_VERSION);
  return report::render_text(report, {.style = report::output_style(), .full = options.full});
}

}  // namespace

void print_report(const report::Report& report, const OutputOptions& options) {
  report::print_result(render(report, options));
}

void print_closing(std::string_view text, const OutputOptions& options) {
  if (options.format == "text") {
    report::print_result(text);
  } else {
    report::print_aside(text);
  }
}

std::string count_findings(std::span<const report::Diagnostic> findings) {
  const auto is_note = [](const rules::Finding& each) {
    return each.severity() == rules::Severity::kNote;
  };
  const std::vector<report::Group> causes = report::fold(findings);
  const auto notes = static_cast<std::size_t>(std::ranges::count_if(
      causes, [&](const report::Group& each) { return is_note(*each.head); }));
  if (notes == causes.size()) return notes == 0 ? "No findings" : report::counted(notes, "note");
  TextSet<std::string_view> types;
  for (const report::Diagnostic& finding : findings) {
    if (!is_note(finding)) types.insert(finding.type);
  }
  return fmt::format("{} for {}{}", report::counted(causes.size() - notes, "finding"),
                     report::counted(types.size(), "type"),
                     notes > 0 ? " and " + report::counted(notes, "note") : "");
}

std::string count_observed(const report::Report& report) {
  std::string text = count_findings(report.findings);
  if (const std::vector<report::Group> causes = report::fold(report.findings); !causes.empty()) {
    const auto confirmed =
        std::ranges::count(causes, report::Status::kConfirmed,
                           [](const auto& each) { return each.head->evidence->status; });
    text += fmt::format(": {} confirmed, {} found only by running", confirmed,
                        std::ssize(causes) - confirmed);
  }
  if (const std::size_t count = report::fold(*report.not_reproduced).size()) {
    text += fmt::format("; {} static and not reproduced", count);
  }
  return text + ".\n";
}

rules::Severity failing_severity(const OutputOptions& options, const workspace::Config& config) {
  return options.fail_on.value_or(
      rules::severity_named(config.fail_on).value_or(rules::Severity::kWarning));
}

std::string describe_written(const Path& list, const list::Outcome& outcome) {
  const std::string name = report::printable(list.string());
  const std::string entries = report::counted(outcome.entries, "entry");
  const std::string done = outcome.stale
                               ? fmt::format("Wrote {}: {} ({} added, {} removed).", name, entries,
                                             report::grouped(outcome.added.size()),
                                             report::grouped(outcome.removed.size()))
                               : fmt::format("{} is up to date: {}.", name, entries);
  const bool is_found = std::ranges::any_of(workspace::lists_in_effect({}), [&](const Path& each) {
    return os::absolute(each) == os::absolute(list);
  });
  if (kIsWindows && !is_found) {  // its two shells set a variable in different ways
    return fmt::format(
        "{}\nTo trace with it, set REPRLINT_EXCLUDE to {}, then: reprlint run -- COMMAND\n", done,
        report::printable(shell_quoted(list.string())));
  }
  const std::string setting =
      is_found
          ? ""
          : fmt::format("REPRLINT_EXCLUDE={} ", report::printable(shell_quoted(list.string())));
  return fmt::format("{}\nTo trace with it: {}reprlint run -- COMMAND\n", done, setting);
}

std::optional<Path> chosen_baseline(const BaselineOptions& options,
                                    const workspace::Config& config) {
  if (options.file || !config.baseline) return options.file;
  return os::for_display(*config.baseline);
}

std::size_t apply_baseline(report::Report& report, const scan::Analysis& analysis,
                           const Path& baseline, bool updates) {
  if (updates) scan::update_baseline(report.findings, analysis, baseline);
  const std::vector<report::Diagnostic> known =
      scan::drop_baselined(report.findings, analysis, baseline);
  report.counts.push_back({"baselined", known.size()});
  return report::fold(known).size();
}

bool has_failure(const report::Report& report, rules::Severity least) {
  return std::ranges::any_of(report.findings, [&](const report::Diagnostic& finding) {
    return !finding.is_external && finding.severity() >= least;
  });
}

int exit_code(bool failed, const OutputOptions& options) {
  return failed && !options.exit_zero ? kExitFindings : kExitClean;
}

}  // namespace reprlint::cli
