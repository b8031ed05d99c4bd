// `reprlint fix`
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analyzer/cli/options.h"
#include "analyzer/fix/diff.h"
#include "analyzer/fix/plan.h"
#include "analyzer/report/console.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"
#include "common/platform/file.h"
#include "common/platform/terminal.h"
#include "common/support/text.h"

namespace reprlint::cli {
namespace {

void print_diff(const fix::FileChange& change) {
  const std::string diff = fix::unified_diff(change.file.path, change.bytes, change.edits.of_bytes);
  // A pipe needs the exact bytes, and a terminal must not be sent its control codes.
  if (!os::is_interactive(os::Stream::kOutput)) return report::print_result(diff);
  for (std::string_view rest = diff; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (line.ends_with('\r')) line.remove_suffix(1);
    report::print_result(report::printable(line) + '\n');
  }
}

// False if it could not be done, which has been said.
bool write(const fix::FileChange& change) {
  try {
    const std::optional<os::FileVersion> old = os::file_version(change.file.real_path);
    os::edit_file(change.file.real_path, [&](const std::string& bytes) {
      if (bytes != change.bytes)
        throw Error(change.file.path + " changed meanwhile, and was left alone");
      return fix::edited(bytes, change.edits.of_bytes);
    });
    // Writing in place would edit a package manager's cache too, and every environment made from
    // it.
    if (old && old->hard_links > 1) {
      report::warn(
          change.file.path +
          " was a hard link; it is now a file of its own, and its other names keep the old text");
    }
    return true;
  } catch (const std::runtime_error& error) {
    report::print_error(error.what());
    return false;
  }
}

// Those of the classes at fault. One that another's fix removed in passing has no fix of its own.
std::vector<report::Diagnostic> own_fixes(const fix::Plan& plan) {
  std::set<std::pair<std::string_view, const rules::Rule*>> faults;
  std::vector<report::Diagnostic> own;
  for (const bool wants_inherited : {false, true}) {
    for (const report::Diagnostic& finding : plan.mended) {
      if (!finding.fix || finding.fix->edits.empty()) continue;
      if ((finding.at_fault != finding.type) != wants_inherited) continue;
      if (faults.emplace(finding.at_fault, finding.rule).second || !wants_inherited)
        own.push_back(finding);
    }
  }
  return own;
}

bool is_confirmed(const report::Diagnostic& finding) {
  return finding.evidence && finding.evidence->status == report::Status::kConfirmed;
}

std::string_view proof_of(const report::Diagnostic& finding) {
  if (!finding.evidence) return "";
  return is_confirmed(finding) ? " [confirmed]" : " [static, not reproduced]";
}

std::string summarise(const fix::Plan& plan, bool is_diff) {
  const std::vector<report::Group> causes = report::fold(plan.mended);
  std::string text = "Nothing to fix";
  if (!plan.changes.empty()) {
    text = fmt::format("{} {} in {}", is_diff ? "Would fix" : "Fixed",
                       report::counted(causes.size(), "finding"),
                       report::counted(plan.changes.size(), "file"));
  }
  if (!plan.mended.empty() && plan.mended.front().evidence) {
    text += fmt::format(
        ", {} confirmed by running",
        std::ranges::count_if(causes, [](const auto& each) { return is_confirmed(*each.head); }));
  }
  const auto left = static_cast<std::size_t>(
      std::ranges::count_if(report::fold(plan.remaining.findings),
                            [](const report::Group& each) { return !each.head->is_external; }));
  if (left > 0) {
    text += fmt::format("; {} left, which `reprlint scan --full` shows", report::grouped(left));
  }
  return text + ".\n";
}

}  // namespace

int fix_command(const FixOptions& options) {
  fix::Options chosen{.cuts_reprs = options.cut_reprs, .hides_secrets = options.hide_secrets};
  if (options.runs_probe) chosen.probe = {.setup = options.setup};
  const fix::Plan plan = fix::plan_fixes(scan::Session().prepare(options.analysis), chosen);
  report::print_warnings(plan.remaining.warnings, /*all=*/false);
  report::print_warnings(plan.warnings, /*all=*/true);
  if (options.diff) {
    std::ranges::for_each(plan.changes, print_diff);
    report::print_aside(summarise(plan, /*is_diff=*/true));
    return plan.changes.empty() ? kExitClean : kExitFindings;
  }

  const auto written = static_cast<std::size_t>(std::ranges::count_if(plan.changes, write));
  if (written < plan.changes.size()) {
    report::print_result(fmt::format("Wrote {} of {}.\n", report::grouped(written),
                                     report::counted(plan.changes.size(), "file")));
    return kExitFailed;
  }
  for (const report::Diagnostic& finding : own_fixes(plan)) {
    const std::string line =
        fmt::format("{}: fixed {} {}: {}{}", finding.fix->edits.front().place.file,
                    finding.rule->code, finding.rule->name, finding.type, proof_of(finding));
    report::print_result(report::printable(line) + '\n');
  }
  report::print_result(summarise(plan, /*is_diff=*/false));
  return kExitClean;
}

}  // namespace reprlint::cli
