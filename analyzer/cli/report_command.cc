// `reprlint report`
#include <fmt/format.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "analyzer/cli/options.h"
#include "analyzer/cli/report_file.h"
#include "analyzer/cli/summary.h"
#include "analyzer/fix/plan.h"
#include "analyzer/report/console.h"
#include "analyzer/report/html.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/baseline.h"
#include "analyzer/scan/session.h"
#include "common/platform/file.h"
#include "common/support/error.h"

namespace reprlint::cli {
namespace {

// Elsewhere `-o` names an exclude list, and a slip must not cost one, or the log.
void check_output(const std::string& output) {
  if (!names_a_page(output)) {
    throw Error(fmt::format("-o names the page to write, so it must end in .html: {}", output));
  }
}

report::Report scan_for_page(const scan::Request& request, report::Page& page) {
  scan::Analysis analysis = scan::Session().prepare(request);
  scan::complete(analysis);
  page.scanned_paths.assign(analysis.paths.begin(), analysis.paths.end());
  report::Report report = scan::take_report(analysis);
  if (const std::optional<Path>& baseline = analysis.config.baseline)
    scan::drop_baselined(report.findings, analysis, os::for_display(*baseline));
  fix::attach_fixes(report.findings, std::move(analysis));
  return report;
}

std::string contents(const report::Page& page) {
  std::string text;
  if (page.scan) {
    std::vector<report::Diagnostic> own = page.scan->findings;
    std::erase_if(own, std::mem_fn(&report::Diagnostic::is_external));
    text = count_findings(own);
  }
  if (page.run) {
    text += page.scan ? "; " : "";
    text += report::counted(page.run->count_types(), "type") + " hidden in the run";
  }
  return text;
}

}  // namespace

int report_command(const ReportOptions& options) {
  check_output(options.output);
  report::Page page;
  if (!options.logs.empty()) {
    report::RunLog& run = page.run.emplace();
    for (const auto& log : options.logs) run.read(log.string(), os::read_file(log));
    report::print_warnings(run.warnings, /*all=*/false);
  }
  if (options.logs.empty() || !options.analysis.paths.empty()) {
    page.scan = scan_for_page(options.analysis, page);
    report::print_warnings(page.scan->warnings, /*all=*/false);
  }
  write_page(options.output, page);
  report::print_result(
      fmt::format("{}.\nWrote {}.\n", contents(page), report::printable(options.output)));
  return kExitClean;
}

}  // namespace reprlint::cli
