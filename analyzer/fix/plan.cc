#include "analyzer/fix/plan.h"

#include <algorithm>

#include "analyzer/fix/planner.h"
#include "analyzer/workspace/decode.h"

namespace reprlint::fix {

Key key_of(const rules::Finding& finding) {
  return {finding.place.file, finding.type, finding.rule};
}

std::set<Key> keys_of(const report::Report& report) {
  std::set<Key> keys;
  for (const rules::Finding& finding : report.findings) keys.insert(key_of(finding));
  return keys;
}

Remedy remedy_for(const rules::Rule& rule) {
  if (rule.kind == "recursion" || rule.kind == "cycle") return Remedy::kStopRecursion;
  if (rule.kind == "lookup") return Remedy::kConvertError;
  if (rule.kind == "unbounded") return Remedy::kCut;
  return rule.kind == "secret" ? Remedy::kHide : Remedy::kNone;
}

Planner::Planner(scan::Analysis prepared, Options options)
    : prepared_(std::move(prepared)),
      options_(std::move(options)),
      catalog_(prepared_.config.catalog),
      original_(prepared_.project, catalog_),
      before_(scan_of(prepared_.project)) {}

Plan Planner::run() && {
  // Each fix that fails may cost another scan. A report goes without fixes sooner than wait for
  // more.
  constexpr int kMaxChecksInFocus = 8;
  find_patches();
  add_direct_patches();
  int checks = 0;
  do {
    if (options_.focus && ++checks > kMaxChecksInFocus) return {};
    const workspace::Project project = edited_project();
    plan_.remaining = plan_.changes.empty() ? before_ : scan_of(project);
    const std::set<Key> left = keys_of(plan_.remaining);
    plan_.mended.clear();
    std::ranges::copy_if(before_.findings, std::back_inserter(plan_.mended),
                         [&](const auto& finding) { return !left.contains(key_of(finding)); });
  } while (reject_failures() || (options_.probe && reject_by_running()));

  const Index index = index_candidates();
  for (report::Diagnostic& finding : plan_.mended) finding.fix = fix_of(sites_for(finding, index));
  return std::move(plan_);
}

report::Report Planner::scan_of(const workspace::Project& project) const {
  scan::Analysis analysis = prepared_;
  analysis.project = project;
  std::erase_if(analysis.project.files, [&](const auto& file) { return !is_in_focus(file); });
  scan::complete(analysis, options_.stop);
  return scan::take_report(analysis);
}

workspace::Project Planner::edited_project() {
  workspace::Project project = prepared_.project;
  std::map<std::string, std::vector<Patch>> by_file;
  for (const auto& [key, candidate] : candidates_) by_file[key.file].push_back(candidate.patch);
  plan_.changes.clear();
  for (const auto& [path, patches] : by_file) {
    const workspace::File& file = source_of(patches.front()).file();
    std::string bytes = project.workspace.read(file.real_path);
    auto source = workspace::decode_module(bytes).text;
    const bool is_unchanged = source && has_text(*patches.front().target.module, *source);
    if (auto edits = is_unchanged ? edits_for(patches, bytes, *source) : std::nullopt) {
      project.workspace.set_overlay(file.real_path, edited(bytes, edits->of_bytes));
      plan_.changes.push_back({file, std::move(bytes), std::move(source), std::move(*edits)});
    } else {
      reject("its file changed meanwhile, or has an encoding that cannot hold it",
             [&](const Candidate& each) { return &source_of(each.patch).file() == &file; });
    }
  }
  return project;
}

Plan plan_fixes(scan::Analysis prepared, const Options& options) {
  return Planner(std::move(prepared), options).run();
}

void attach_fixes(std::span<report::Diagnostic> findings, scan::Analysis prepared,
                  const std::function<bool(const report::Diagnostic&)>& is_wanted,
                  const Stop& stop) {
  const auto& files = prepared.project.files;
  const auto is_editable = [&](const std::string& path) {
    const auto file = std::ranges::lower_bound(files, path, {}, &workspace::File::path);
    return file != files.end() && file->path == path && !file->is_installed;
  };
  std::set<std::string> focus;
  for (const report::Diagnostic& finding : findings) {
    if (remedy_for(*finding.rule) == Remedy::kNone) continue;
    if (!is_editable(finding.place.file) || (is_wanted && !is_wanted(finding))) continue;
    focus.insert(finding.place.file);
    for (const rules::Step& step : finding.trail) {
      if (is_editable(step.place.file)) focus.insert(step.place.file);
    }
  }
  if (focus.empty()) return;

  // Installed files stay importable. Left in, they would be copied for each version.
  std::erase_if(prepared.project.files, std::mem_fn(&workspace::File::is_installed));
  std::map<Key, std::shared_ptr<const report::Fix>> fixes;
  const Plan plan = plan_fixes(
      std::move(prepared),
      {.cuts_reprs = true, .hides_secrets = true, .focus = std::move(focus), .stop = stop});
  for (const report::Diagnostic& finding : plan.mended) fixes[key_of(finding)] = finding.fix;
  for (report::Diagnostic& finding : findings) {
    if (const auto found = fixes.find(key_of(finding)); found != fixes.end()) {
      finding.fix = found->second;
    }
  }
}

}  // namespace reprlint::fix
