// Gives each finding the patches that mend it, as one fix.
#include <span>

#include "analyzer/fix/planner.h"

namespace reprlint::fix {

Planner::Index Planner::index_candidates() const {
  Index index;
  for (const auto& [site, candidate] : candidates_) {
    const Target& target = candidate.patch.target;
    for (const Key& key : candidate.findings) index.by_asker.emplace(key, site);
    if (!candidate.patch.refused.empty()) index.hooks_by_owner.emplace(target.owner, site);
    if (site.changes_output || target.statement->cls != nullptr) continue;
    const outline::Module& source = source_of(candidate.patch);
    const int last = source.position(target.statement->span.end - 1).line;
    for (int line = source.position(site.offset).line; line <= last; ++line) {
      index.functions_by_line.emplace(std::pair(site.file, line), site);
    }
  }
  return index;
}

std::set<Planner::Site> Planner::sites_for(const rules::Finding& finding, const Index& index) {
  std::set<Site> sites;
  const auto take = [&](auto found) {
    for (; found.first != found.second; ++found.first) sites.insert(found.first->second);
  };
  take(index.by_asker.equal_range(key_of(finding)));
  if (remedy_for(*finding.rule) != Remedy::kStopRecursion) return sites;
  for (const rules::Step& step : finding.trail) {
    take(index.functions_by_line.equal_range({step.place.file, step.place.line}));
  }
  for (const Place& place : original_.places_of(finding)) {
    const model::Class* cls = original_.at(place).value_or(Subject{}).cls;
    if (cls == nullptr) continue;
    for (const model::Class* base : cls->mro()) take(index.hooks_by_owner.equal_range(base));
  }
  return sites;
}

std::shared_ptr<const report::Fix> Planner::fix_of(const std::set<Site>& sites) {
  auto& known = fixes_[sites];
  if (known || sites.empty()) return known;

  report::Fix fix{.flag = candidates_.at(*sites.begin()).patch.flag()};
  std::vector<Patch> patches;
  for (const FileChange& change : plan_.changes) {
    const std::size_t earlier = patches.size();
    for (const Site& site : sites) {
      if (site.file == change.file.path) patches.push_back(candidates_.at(site).patch);
    }
    if (patches.size() == earlier) continue;
    const auto edits = edits_for(std::span(patches).subspan(earlier), change.bytes, *change.source);
    if (!edits) return nullptr;
    fix.edits.insert(fix.edits.end(), edits->of_text.begin(), edits->of_text.end());
  }
  fix.title = title_of(patches);
  return known = std::make_shared<const report::Fix>(std::move(fix));
}

}  // namespace reprlint::fix
