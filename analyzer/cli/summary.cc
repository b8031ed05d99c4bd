#include "analyzer/cli/summary.h"

#include <fmt/format.h>

#include <system_error>
#include <unordered_set>

#include "analyzer/cli/console.h"
#include "analyzer/cli/paths.h"
#include "analyzer/report/wording.h"

namespace reprlint::cli {
namespace fs = std::filesystem;
namespace {

// The top of the repository that holds the current folder, else that folder.
fs::path repository() {
  for (const fs::path& folder : upward_from(".")) {
    std::error_code ignored;
    if (fs::exists(folder / ".git", ignored)) return folder;
  }
  return fs::current_path();
}

std::string render(const report::Report& report, const OutputOptions& options) {
  if (options.format == "concise") return report::render_concise(report, output_style());
  if (options.format == "github") return report::render_github(report);
  if (options.format == "json") return report::render_json(report);
  if (options.format == "sarif")
    return report::render_sarif(report, repository(), REPRLINT_VERSION);
  return report::render_text(report, {.style = output_style(), .full = options.full});
}

}  // namespace

void print_report(const report::Report& report, const OutputOptions& options) {
  print_result(render(report, options));
}

void print_closing(std::string_view text, const OutputOptions& options) {
  if (options.format == "text") {
    print_result(text);
  } else {
    print_aside(text);
  }
}

std::string count_findings(const report::Report& report) {
  if (report.findings.empty()) return "No findings";
  std::unordered_set<std::string_view> types;
  for (const report::Diagnostic& finding : report.findings) types.insert(finding.type);
  return fmt::format("{} for {}", report::counted(report.findings.size(), "finding"),
                     report::counted(types.size(), "type"));
}

int exit_code(bool failed, const OutputOptions& options) {
  return failed && !options.exit_zero ? kExitFindings : kExitClean;
}

}  // namespace reprlint::cli
