// `reprlint report`
#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

#include "analyzer/cli/options.h"
#include "analyzer/cli/summary.h"
#include "analyzer/report/console.h"
#include "analyzer/report/html.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/session.h"
#include "common/platform/file.h"
#include "common/support/error.h"

namespace reprlint::cli {
namespace {

// As page.html has it.
constexpr std::string_view kGeneratorTag = R"(<meta name="generator" content="reprlint">)";

// Elsewhere `-o` names an exclude list, and a slip must not cost one, or the log.
void check_output(const std::string& output) {
  if (!output.ends_with(".html") && !output.ends_with(".htm")) {
    throw Error(fmt::format("-o names the page to write, so it must end in .html: {}", output));
  }
}

report::Report scan_for_page(const scan::Request& request, report::Page& page) {
  scan::Analysis analysis = scan::Session().prepare(request);
  scan::complete(analysis);
  page.scanned_paths.assign(analysis.paths.begin(), analysis.paths.end());
  return scan::take_report(analysis);
}

// A notebook's lines are counted within cells, so none of them can be looked up here.
std::string source_for_page(const std::string& file) {
  const workspace::Source source = workspace::Workspace().source(file);
  return source.text && !workspace::is_notebook(file) ? std::string(source.text->text()) : "";
}

std::string contents(const report::Page& page) {
  std::string text = page.scan ? count_findings(*page.scan) : "";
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
  os::edit_file(options.output, [&](const std::string& old) {
    if (!old.empty() && old.find(kGeneratorTag) == std::string::npos) {
      throw Error(options.output + " is not a page that reprlint wrote, and was left alone");
    }
    return report::render_html(page, source_for_page, REPRLINT_VERSION);
  });
  report::print_result(
      fmt::format("{}.\nWrote {}.\n", contents(page), report::printable(options.output)));
  return kExitClean;
}

}  // namespace reprlint::cli
