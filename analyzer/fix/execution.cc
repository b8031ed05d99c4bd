#include "analyzer/fix/execution.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "analyzer/probe/survey.h"
#include "analyzer/probe/verdicts.h"
#include "common/platform/process.h"

namespace reprlint::fix {
namespace {

constexpr std::pair<std::string_view, std::string_view> kOverlayScript[] = {
#include "overlay.inc"
};

std::string in_hexadecimal(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return text;
}

// Python that makes the worker import the edited text.
std::string overlay_code(std::span<const FileChange> changes) {
  std::string files;
  for (const FileChange& change : changes) {
    files += fmt::format("'{}': '{}', ", in_hexadecimal(change.file.real_path.string()),
                         in_hexadecimal(edited(change.bytes, change.edits.of_bytes)));
  }
  return fmt::format("{}\nlay_over({{{}}})\n", kOverlayScript[0].second, files);
}

// Those that are edited, or hold a mended finding.
std::vector<const workspace::File*> files_of(const Plan& plan, const workspace::Project& project) {
  std::set<std::string_view> paths;
  for (const FileChange& change : plan.changes) paths.insert(change.file.path);
  for (const rules::Finding& finding : plan.mended) paths.insert(finding.place.file);
  std::vector<const workspace::File*> files;
  for (const workspace::File& file : project.files) {
    if (paths.contains(file.path)) files.push_back(&file);
  }
  return files;
}

probe::Plan probe_plan(const scan::Analysis& analysis, const Plan& plan) {
  const workspace::Environment& environment = analysis.project.environment;
  if (environment.python.empty()) {
    throw Error("found no Python interpreter to probe with; name one with --python");
  }
  probe::Plan result{
      .settings = {.python = environment.python, .search_paths = analysis.config.search_paths},
      .threads = analysis.threads};
  std::map<std::string, std::set<std::string>> packages;
  for (const workspace::File* file : files_of(plan, analysis.project)) {
    const std::string package = file->module.substr(0, file->module.find('.'));
    packages[package].insert({package, file->module});
    // These very files must be imported, and not a copy that is installed.
    if (!is_one_of(file->root, result.settings.search_paths) &&
        !is_one_of(file->root, environment.site_packages)) {
      result.settings.search_paths.push_back(file->root);
    }
  }
  for (const auto& [name, modules] : packages) {
    result.packages.push_back({.name = name, .modules = {modules.begin(), modules.end()}});
  }
  return result;
}

}  // namespace

bool Execution::shows(const rules::Finding& finding) const {
  return std::ranges::any_of(observed, [&](const auto& each) { return is_alike(each, finding); });
}

bool Execution::clears(const rules::Finding& finding) const {
  return std::ranges::any_of(not_reproduced, [&](const report::Diagnostic& each) {
    return is_alike(each, finding) && each.evidence->outcome != name_of(probe::Outcome::kUntried);
  });
}

Execution execute(const scan::Analysis& analysis, const Probe& options, const Plan& plan,
                  bool is_edited) {
  const std::vector<rules::Finding> suspicions(plan.mended.begin(), plan.mended.end());
  probe::Plan trials = probe_plan(analysis, plan);
  trials.suspicions = suspicions;
  trials.settings.setup = (is_edited ? overlay_code(plan.changes) : "") + options.setup;

  const os::DeferredInterrupts interrupts;
  probe::Survey survey = probe::survey(trials);
  probe::Verdicts verdicts = probe::judge(trials, survey, analysis.rules);
  return {std::move(verdicts.observed), std::move(verdicts.not_reproduced),
          std::move(survey.failures)};
}

}  // namespace reprlint::fix
