// `reprlint scan`
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "analyzer/cli/analysis.h"
#include "analyzer/cli/console.h"
#include "analyzer/cli/ignores.h"
#include "analyzer/cli/lists.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/spelling.h"
#include "analyzer/cli/summary.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"

namespace reprlint::cli {
namespace {

constexpr std::size_t kRepeatedPaths = 3;
constexpr std::size_t kShownChanges = 20;

// This command again, so that it writes `list`.
std::string command_to_write(const AnalysisOptions& options, const std::filesystem::path& list) {
  std::string command = "reprlint scan";
  const auto add = [&](std::string_view flag, const std::string& value) {
    command += fmt::format(" {}{}", flag, shell_quoted(value));
  };
  for (const std::filesystem::path& path : options.paths) {
    add("", path.string().starts_with('-') ? "./" + path.string() : path.string());
  }
  if (options.python) add("--python ", options.python->string());
  if (options.config) add("--config ", options.config->string());
  for (const auto& rule : options.rules.select.value_or(std::vector<std::string>()))
    add("--select ", rule);
  for (const std::string& rule : options.rules.extend_select) add("--extend-select ", rule);
  for (const std::string& rule : options.rules.ignore) add("--ignore ", rule);
  add("-o ", list.string());
  return report::printable(command);
}

std::string next_step(const report::Report& report, const AnalysisOptions& options) {
  const auto has_entry = [](const rules::Finding& finding) { return finding.entry.has_value(); };
  // Many paths are an editor's or a hook's choice of files, not something to write a list from.
  if (options.paths.size() <= kRepeatedPaths && std::ranges::any_of(report.findings, has_entry)) {
    return fmt::format("To keep tracers away from these: {}\n",
                       command_to_write(options, kDefaultList));
  }
  const auto worst = std::ranges::min_element(report.findings, {}, [](const rules::Finding& each) {
    return report::severity_rank(*each.rule);
  });
  return fmt::format("To learn more: reprlint explain {}\n", worst->rule->code);
}

std::string summarise(const report::Report& report, const scan::Result& result,
                      std::size_t ignored) {
  std::string text =
      fmt::format("{} in {} ({})", count_findings(report), report::counted(result.files, "file"),
                  report::counted(result.classes, "class"));
  if (ignored > 0) text += fmt::format("; {} ignored", ignored);
  if (!report.warnings.empty()) text += "; " + report::counted(report.warnings.size(), "warning");
  return text + ".\n";
}

std::string describe_changes(char sign, const std::vector<std::string>& lines, bool all) {
  const std::size_t shown = all ? lines.size() : std::min(lines.size(), kShownChanges);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text += fmt::format("{} {}\n", sign, report::printable(lines[i]));
  if (shown < lines.size()) text += fmt::format("{} ... and {} more\n", sign, lines.size() - shown);
  return text;
}

std::string describe_check(const list::Outcome& outcome, const ScanOptions& options) {
  const std::filesystem::path& list = *options.output.list;
  const std::string name = report::printable(list.string());
  if (!outcome.stale) return fmt::format("{} is up to date.\n", name);
  return fmt::format("{}{}{} is stale.\nTo update it: {}\n",
                     describe_changes('-', outcome.removed, options.output.full),
                     describe_changes('+', outcome.added, options.output.full), name,
                     command_to_write(options.analysis, list));
}

}  // namespace

int scan_command(const ScanOptions& options) {
  const OutputOptions& output = options.output;
  Analysis analysis = analyse(options.analysis);

  // The list comes first: it keeps what ignores silence, and a closed pipe must not cost it.
  std::optional<list::Outcome> outcome;
  if (output.list) {
    const list::Update update = scan_update(analysis, *output.list);
    outcome = (options.check ? list::check : list::write)(output.list->string(), update);
    for (const std::string& warning : outcome->warnings) warn(warning);
  }

  scan::Result& result = analysis.result;
  report::Report report{.warnings = std::move(result.warnings)};
  report.findings.reserve(result.findings.size());
  for (rules::Finding& finding : result.findings) report.findings.push_back({std::move(finding)});
  const std::size_t ignored = drop_ignored(report.findings, analysis.config);
  report.counts = {{"files", result.files}, {"classes", result.classes}, {"ignored", ignored}};

  print_warnings(report.warnings, output.full);
  if (!options.check || output.format != "text") print_report(report, output);
  std::string closing = summarise(report, result, ignored);
  if (outcome) {
    closing += options.check ? describe_check(*outcome, options)
                             : describe_written(*output.list, *outcome);
  } else if (!report.findings.empty() && output.format == "text") {
    closing += next_step(report, options.analysis);
  }
  print_closing(closing, output);
  // Leaving without unwinding saves freeing every finding.
  std::exit(
      exit_code(outcome ? options.check && outcome->stale : !report.findings.empty(), output));
}

}  // namespace reprlint::cli
