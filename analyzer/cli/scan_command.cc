// `reprlint scan`
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>

#include "analyzer/cli/options.h"
#include "analyzer/cli/summary.h"
#include "analyzer/fix/plan.h"
#include "analyzer/report/console.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/text.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/lists.h"
#include "analyzer/scan/selection.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/roots.h"
#include "common/support/spelling.h"

namespace reprlint::cli {
namespace {

constexpr std::size_t kRepeatedPaths = 3;
constexpr std::size_t kShownChanges = 20;
constexpr std::size_t kShownUnresolved = 3;

// This command again, so that it writes `list`.
std::string command_to_write(const scan::Request& options, const Path& list) {
  std::string command = "reprlint scan";
  const auto add = [&](std::string_view flag, const std::string& value) {
    command += fmt::format(" {}{}", flag, shell_quoted(value));
  };
  for (const Path& path : options.paths) {
    add("", path.string().starts_with('-') ? "./" + path.string() : path.string());
  }
  if (options.python) add("--python ", options.python->string());
  if (options.config) add("--config ", options.config->string());
  for (const auto& rule : options.rules.select.value_or(std::vector<std::string>()))
    add("--select ", rule);
  for (const std::string& rule : options.rules.extend_select) add("--extend-select ", rule);
  for (const std::string& rule : options.rules.ignore) add("--ignore ", rule);
  for (const std::string& pattern : options.exclude) add("--exclude ", pattern);
  if (options.tracked_only) command += " --tracked-only";
  add("-o ", list.string());
  return report::printable(command);
}

std::string next_step(const report::Report& report, const scan::Request& options) {
  const auto has_entry = [](const rules::Finding& finding) { return finding.entry.has_value(); };
  // Many paths are an editor's or a hook's choice of files, not something to write a list from.
  if (options.paths.size() <= kRepeatedPaths && !is_one_of(Path("-"), options.paths) &&
      std::ranges::any_of(report.findings, has_entry)) {
    return fmt::format("To keep tracers away from these: {}\n",
                       command_to_write(options, workspace::kDefaultList));
  }
  const auto worst = std::ranges::min_element(
      report.findings, {}, [](const rules::Finding& each) { return report::severity_rank(each); });
  return fmt::format("To learn more: reprlint explain {}\n", worst->rule->code);
}

std::string summarise(const report::Report& report, std::size_t baselined, std::size_t hidden) {
  std::string text = fmt::format("{} in {} ({})", count_findings(report.findings),
                                 report::counted(report.count("files"), "file"),
                                 report::counted(report.count("classes"), "class"));
  if (const std::size_t count = report.count("ignored")) text += fmt::format("; {} ignored", count);
  if (baselined > 0) text += fmt::format("; {} in the baseline", baselined);
  if (hidden > 0) text += fmt::format("; {} caused by other code, which --full shows", hidden);
  if (const auto count = std::ranges::count(report.warnings, true, &workspace::Warning::is_skipped))
    text += fmt::format("; {} skipped", report::counted(static_cast<std::size_t>(count), "file"));
  if (!report.warnings.empty()) text += "; " + report::counted(report.warnings.size(), "warning");
  return text + ".\n";
}

// Lays standard input over the file that it stands for, if it is to be scanned.
scan::Request with_standard_input(const ScanOptions& options, workspace::Workspace& workspace) {
  scan::Request request = options.analysis;
  if (!options.stdin_filename && !is_one_of(Path("-"), request.paths)) return request;
  if (options.output.list || options.baseline.updates) {
    throw Error("a list or a baseline is written from saved files, not from standard input");
  }
  const Path file = options.stdin_filename.value_or("stdin.py");
  if (workspace.is_folder(file)) throw Error(file.string() + " is a folder; name a file");
  workspace.set_overlay(file, os::read_standard_input());
  std::erase(request.paths, Path("-"));
  request.paths.push_back(file);
  return request;
}

void warn_of_unresolved(const std::vector<scan::Unresolved>& unresolved,
                        const OutputOptions& output) {
  const std::vector<std::string> texts =
      scan::describe_unresolved(unresolved, output.list.has_value());
  const std::size_t shown = output.full ? texts.size() : std::min(texts.size(), kShownUnresolved);
  for (const std::string& text : std::span(texts).first(shown)) report::warn(text);
  if (shown < texts.size())
    report::warn(fmt::format("and {} more like these, which --full shows", texts.size() - shown));
}

// Removes the findings that match, and returns them.
std::vector<report::Diagnostic> take_if(report::Report& report, const auto& matches) {
  const auto taken = std::ranges::stable_partition(report.findings, std::not_fn(matches));
  std::vector<report::Diagnostic> findings(std::move_iterator(taken.begin()),
                                           std::move_iterator(taken.end()));
  report.findings.erase(taken.begin(), taken.end());
  return findings;
}

// "3 notes, which --full shows: 2 repr-unbounded, 1 repr-io.", or nothing.
std::string count_notes(std::span<const report::Diagnostic> notes) {
  const std::vector<report::Group> causes = report::fold(notes);
  std::vector<std::string> counts;
  for (const rules::Rule& rule : rules::all_rules()) {
    const auto count =
        std::ranges::count(causes, &rule, [](const auto& each) { return each.head->rule; });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, rule.name));
  }
  if (counts.empty()) return {};
  return fmt::format("{}, which --full shows: {}.\n", report::counted(causes.size(), "note"),
                     fmt::join(counts, ", "));
}

std::string describe_changes(char sign, const std::vector<std::string>& lines, bool all) {
  const std::size_t shown = all ? lines.size() : std::min(lines.size(), kShownChanges);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text += fmt::format("{} {}\n", sign, report::printable(lines[i]));
  if (shown < lines.size()) text += fmt::format("{} ... and {} more\n", sign, lines.size() - shown);
  return text;
}

std::string describe_changes(const list::Outcome& outcome, bool all) {
  return describe_changes('-', outcome.removed, all) + describe_changes('+', outcome.added, all);
}

std::string describe_check(const list::Outcome& outcome, const ScanOptions& options) {
  const Path& list = *options.output.list;
  const std::string name = report::printable(list.string());
  if (!outcome.stale) return fmt::format("{} is up to date.\n", name);
  return fmt::format("{}{} is stale.\nTo update it: {}\n",
                     describe_changes(outcome, options.output.full), name,
                     command_to_write(options.analysis, list));
}

// Each costs more scanning, so only those that will be printed are worked out.
void add_shown_fixes(report::Report& report, scan::Analysis analysis, const OutputOptions& output) {
  if (output.format == "json" || output.format == "sarif") {
    fix::attach_fixes(report.findings, std::move(analysis));
  } else if (output.format == "text") {
    std::vector<report::Group> groups = report::fold(report.findings);
    groups.resize(report::count_detailed(groups, output.full));
    fix::attach_fixes(report.findings, std::move(analysis), [&](const auto& finding) {
      return std::ranges::count(groups, &finding, &report::Group::head) > 0;
    });
  }
}

}  // namespace

int scan_command(const ScanOptions& options) {
  const OutputOptions& output = options.output;
  scan::Session session;
  scan::Analysis analysis = session.prepare(with_standard_input(options, session.workspace));
  analysis.frees_model = false;
  const workspace::Config config = analysis.config;
  const std::optional<Path> baseline = chosen_baseline(options.baseline, config);
  if (options.baseline.updates && !baseline)
    throw Error("--update-baseline requires --baseline, or `baseline` in the configuration");
  scan::complete(analysis);
  if (!options.is_quiet) warn_of_unresolved(analysis.result.unresolved, output);

  // The list comes first: it keeps what ignores silence, and a closed pipe must not cost it.
  std::optional<list::Outcome> outcome;
  if (output.list) {
    const list::Update update = scan::scan_update(analysis, *output.list);
    outcome = options.check ? list::check(*output.list, update) : list::write(*output.list, update);
    for (const std::string& warning : outcome->warnings) report::warn(warning);
  }

  report::Report report = scan::take_report(analysis);
  const bool needs_baseline = baseline && (!options.is_quiet || options.baseline.updates);
  const std::size_t baselined =
      needs_baseline ? apply_baseline(report, analysis, *baseline, options.baseline.updates) : 0;
  if (outcome && options.is_quiet) {
    report::print_result(describe_changes(*outcome, output.full));
    return exit_code(options.check && outcome->stale, output);
  }

  const rules::Severity failing = failing_severity(output, config);
  const bool shows_external = output.full || output.format == "json";
  const auto external = take_if(
      report, [&](const report::Diagnostic& each) { return each.is_external && !shows_external; });
  const bool shows_notes =
      output.full || output.format != "text" || failing == rules::Severity::kNote;
  const std::array choices{config.rules, options.analysis.rules};
  const auto notes = take_if(report, [&](const report::Diagnostic& each) {
    return !shows_notes && each.severity() == rules::Severity::kNote &&
           !scan::is_picked(*each.rule, choices);
  });

  report::print_warnings(report.warnings, output.full);
  if (!options.check || output.format != "text") {
    add_shown_fixes(report, std::move(analysis), output);
    print_report(report, output);
  }
  std::string closing =
      count_notes(notes) + summarise(report, baselined, report::fold(external).size());
  if (outcome) {
    closing += options.check ? describe_check(*outcome, options)
                             : describe_written(*output.list, *outcome);
  } else if (!report.findings.empty() && output.format == "text") {
    closing += next_step(report, options.analysis);
  }
  print_closing(closing, output);
  return exit_code(outcome ? options.check && outcome->stale : has_failure(report, failing),
                   output);
}

}  // namespace reprlint::cli
