// `reprlint audit`
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analyzer/audit/verdicts.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/report_file.h"
#include "analyzer/cli/summary.h"
#include "analyzer/launch/command.h"
#include "analyzer/report/console.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/baseline.h"
#include "analyzer/scan/ignores.h"
#include "analyzer/scan/lists.h"

namespace reprlint::cli {
namespace {

constexpr std::size_t kShownTypes = 10;

// Entries stay for a class that this run did not meet.
list::Update audit_update(const audit::Verdicts& verdicts, std::span<const audit::Subject> subjects,
                          const scan::Analysis& analysis) {
  list::Update update{.author = list::Author::kAudit};
  const std::vector<rules::Finding> findings(verdicts.observed.begin(), verdicts.observed.end());
  for (const rules::Finding* finding : scan::findings_to_list(findings)) {
    update.entries.push_back(scan::commented_entry(*finding));
  }
  update.in_scope = [subjects, &analysis](const list::Entry& entry) {
    const auto subject = std::ranges::find(subjects, entry.pattern, &audit::Subject::type);
    return subject != subjects.end() && subject->was_seen &&
           scan::is_written_by(entry, analysis.rules);
  };
  return update;
}

std::string name_types(std::string_view heading, std::span<const std::string> types, bool all) {
  if (types.empty()) return {};
  const std::span shown = types.first(all ? types.size() : std::min(types.size(), kShownTypes));
  const std::size_t others = types.size() - shown.size();
  return fmt::format("{}: {}{}.\n", heading,
                     report::printable(fmt::to_string(fmt::join(shown, ", "))),
                     others > 0 ? fmt::format(", and {} more, which --full shows", others) : "");
}

// Also adds its numbers to the report.
std::string tell_of_audit(report::Report& report, std::span<const audit::Subject> subjects,
                          std::vector<std::string> undecided, bool all) {
  std::size_t seen = 0;
  std::vector<std::string> unseen;
  for (const audit::Subject& subject : subjects) {
    if (!subject.has_own_methods) continue;
    seen += subject.was_seen ? 1 : 0;
    if (!subject.was_seen) unseen.push_back(subject.type);
  }
  report.counts.insert(
      report.counts.begin(),
      {{"classes", seen + unseen.size()}, {"seen", seen}, {"undecided", undecided.size()}});
  std::string text = fmt::format(
      "Audited {} of {} with a repr or a hook of their own.\n{}{}{}", seen,
      report::counted(seen + unseen.size(), "class"), name_types("Not seen", unseen, all),
      name_types("Undecided, at a step that the guard does not know", undecided, all),
      count_observed(report));
  report.types = {{"not_seen", std::move(unseen)}, {"undecided", std::move(undecided)}};
  return text;
}

// The command's own output is left alone, unless a format for programs is asked for.
void deliver(const report::Report& report, const std::string& closing,
             const AuditOptions& options) {
  const bool is_text = options.output.format == "text";
  const std::string text = is_text ? report::render_text(report, {.full = options.output.full})
                                   : report::render_json(report);
  if (!options.report) {
    (is_text ? report::print_aside : report::print_result)(text);
  } else if (names_a_page(options.report->string())) {
    write_page(*options.report, {.scan = report, .scanned_paths = {"."}});
  } else {
    write_report_file(*options.report, is_text ? text + closing : text);
  }
}

}  // namespace

int audit_command(const AuditOptions& options) {
  const OutputOptions& output = options.output;
  // A file that cannot be updated is refused now, and not after the whole suite.
  if (output.list && os::is_file(*output.list)) list::check(*output.list, {});
  if (options.report) check_report_file(*options.report);
  scan::Analysis analysis = scan::Session().prepare(options.analysis);
  // An update needs `--baseline`, so the configuration's, which is the scan's, is only read.
  const std::optional<Path> baseline = chosen_baseline(options.baseline, analysis.config);
  if (baseline && !options.baseline.updates) {
    std::vector<report::Diagnostic> none;
    scan::drop_baselined(none, analysis, *baseline);  // throws if it is no baseline
  }
  scan::complete(analysis);

  std::vector<Path> files;
  files.reserve(analysis.project.files.size());
  for (const workspace::File& file : analysis.project.files) files.push_back(file.real_path);
  const launch::Audited audited = launch::audit_command(options.command, files);
  const std::vector<audit::Subject> subjects =
      audit::read_subjects(analysis.project, audited.sightings);
  audit::Verdicts verdicts = audit::judge(subjects, analysis);

  std::string written;
  if (output.list) {
    const list::Outcome outcome =
        list::write(output.list->string(), audit_update(verdicts, subjects, analysis));
    for (const std::string& warning : outcome.warnings) report::warn(warning);
    written = describe_written(*output.list, outcome);
  }

  report::Report report{.findings = std::move(verdicts.observed),
                        .not_reproduced = std::move(verdicts.not_reproduced),
                        .warnings = analysis.result.warnings};
  scan::Ignores ignores(analysis);
  report.counts = {
      {"files", analysis.result.files},
      {"ignored", ignores.drop(report.findings) + ignores.drop(*report.not_reproduced)}};
  ignores.add_warnings(report.warnings);
  scan::mark_external(report.findings, analysis.project);
  report::put_worst_first(report.findings);
  if (baseline) {
    apply_baseline(report, analysis, *baseline, options.baseline.updates);
    scan::drop_baselined(*report.not_reproduced, analysis, *baseline);
  }
  const std::string closing =
      tell_of_audit(report, subjects, std::move(verdicts.undecided), output.full) + written;
  if (!output.full && output.format == "text") report.not_reproduced->clear();

  report::print_warnings(report.warnings, output.full);
  deliver(report, closing, options);
  report::print_aside(closing);
  if (audited.status.code != 0 || audited.status.signal != 0) os::exit_as(audited.status);
  return exit_code(!output.list && has_failure(report, failing_severity(output, analysis.config)),
                   output);
}

}  // namespace reprlint::cli
