#include "analyzer/server/checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analyzer/fix/plan.h"
#include "common/platform/file.h"
#include "common/support/text.h"

namespace reprlint::server {
namespace {

constexpr std::string_view kIgnoreStart = "# reprlint: ignore[";

bool is_installed(const Path& file, const workspace::Environment& environment) {
  const Path real = os::resolved(file);
  const auto holds = [&](const Path& folder) { return real.is_within(folder); };
  return std::ranges::any_of(environment.site_packages, holds) ||
         std::ranges::any_of(environment.standard_library, holds);
}

// Counted from 1. Empty if there is no such line.
std::string_view line_of(std::string_view text, int number) {
  for (; number > 1 && !text.empty(); --number) take_until(text, '\n');
  return take_until(text, '\n');
}

Notice notice_of(const workspace::Warning& warning, const workspace::Source& source) {
  const int number = std::max(warning.line, 1);
  const std::string line(source.text ? line_of(source.text->text(), number) : "");
  return {{.file = warning.file,
           .line = number,
           .column = 1,
           .end_column = count_characters(line) + 1,
           .source = line},
          warning.reason};
}

}  // namespace

void lay_over(workspace::Workspace& workspace, const Path& file, std::string text) {
  // A declaration is a comment in the first two lines, and its word must be in lower case.
  std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (int line = 0; line < 2 && start < text.size(); ++line) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    if (trimmed(std::string_view(text).substr(start, end - start)).starts_with('#')) {
      for (std::size_t at = start; (at = text.find("coding", at)) < end;) text[at] = 'C';
    }
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  workspace.set_overlay(file, std::move(text));
}

Checker::Checker(workspace::Workspace workspace, scan::Request settings, const Path& file)
    : session_{std::move(workspace)}, request_(std::move(settings)) {
  request_.paths = {file};
  request_.force_exclude = true;
}

Checked Checker::check(const Stop& stop) const {
  scan::Analysis analysis = session_.prepare(request_);
  const workspace::Project& project = analysis.project;
  if (project.files.empty() || project.files.front().is_installed) return {};
  const workspace::File& file = project.files.front();
  scan::complete(analysis, stop);

  Checked checked{.remarks = scan::describe_unresolved(analysis.result.unresolved)};
  report::Report report = scan::take_report(analysis);
  const workspace::Source source = project.workspace.source(file.real_path);
  if (source.text) checked.directives = scan::find_directives(*source.text);
  for (scan::Directive& directive : checked.directives) directive.place.file = file.path;
  for (const workspace::Warning& warning : report.warnings) {
    if (warning.file == file.path) {
      checked.notices.push_back(notice_of(warning, source));
    } else {
      checked.remarks.push_back(warning.file + ": " + warning.reason);
    }
  }
  // To a scan of this file alone, the rest of the project is external too.
  checked.findings = std::move(report.findings);
  std::erase_if(checked.findings, [&](const report::Diagnostic& finding) {
    return finding.is_external && std::ranges::all_of(finding.trail, [&](const rules::Step& step) {
             return is_installed(step.place.file, project.environment);
           });
  });
  return checked;
}

void Checker::attach_fixes(std::vector<report::Diagnostic>& findings, const Stop& stop) const {
  scan::Request request = request_;
  if (const Path config = session_.configuration(request).file; !config.empty()) {
    request.config = config;
  }
  const workspace::Environment environment =
      workspace::find_environment(session_.workspace, request.paths, request.python);
  for (const rules::Finding& finding : findings) {
    for (const rules::Step& step : finding.trail) {
      const Path file = step.place.file;
      if (is_one_of(file, request.paths) || is_installed(file, environment)) continue;
      request.paths.push_back(file);
    }
  }
  fix::attach_fixes(findings, session_.prepare(request), {}, stop);
}

std::optional<report::Fix> Checker::fix_all(const Stop& stop) const {
  fix::Plan plan = fix::plan_fixes(session_.prepare(request_), {.stop = stop});
  if (plan.changes.empty()) return std::nullopt;
  return report::Fix{"Fix all that reprlint can", std::move(plan.changes.front().edits.of_text)};
}

std::optional<report::Fix> ignoring(const rules::Finding& finding) {
  const std::string_view code = finding.rule->code;
  const std::string_view line = finding.place.source;
  if (finding.rule->kind == "comment") return std::nullopt;
  const std::size_t listed = line.find(kIgnoreStart);
  const std::size_t bracket = line.find(']', listed);
  const bool joins = bracket != std::string_view::npos;
  const std::size_t begin = joins ? bracket : line.find_last_not_of(" \t") + 1;
  const std::size_t end = joins ? bracket : line.size();
  report::Replacement edit{finding.place, joins ? fmt::format(", {}", code)
                                                : fmt::format("  {}{}]", kIgnoreStart, code)};
  edit.place.column = count_characters(line.substr(0, begin)) + 1;
  edit.place.end_column = count_characters(line.substr(0, end)) + 1;

  // The line may end inside a string, or with a backslash that joins it to the next.
  const auto is_it = [&](const scan::Directive& each) { return each.selector == code; };
  const workspace::SourceText edited(
      fmt::format("{}{}{}\n", line.substr(0, begin), edit.text, line.substr(end)));
  if (line.ends_with('\\') || std::ranges::none_of(scan::find_directives(edited), is_it)) {
    return std::nullopt;
  }
  return report::Fix{fmt::format("Ignore {} {} here", code, finding.rule->name), {std::move(edit)}};
}

}  // namespace reprlint::server
