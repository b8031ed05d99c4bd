// Finds the patches that the findings ask for.
#include <algorithm>

#include "analyzer/fix/planner.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

// A cure may need as many rounds as its hook reads fields.
constexpr int kMaxRounds = 32;

// Returns whether anything was new.
bool merge(Patch& into, const Patch& cure) {
  bool is_new = cure.guards_reentry && !std::exchange(into.guards_reentry, true);
  for (const auto names : {&Patch::refused, &Patch::required}) {
    for (const std::string& name : cure.*names) {
      if (is_one_of(name, into.*names)) continue;
      (into.*names).push_back(name);
      is_new = true;
    }
  }
  for (const Cut& cut : cure.cuts) {
    if (std::ranges::count(into.cuts, cut) == 0) into.cuts.push_back(cut);
  }
  return is_new;
}

}  // namespace

void Planner::find_patches() {
  std::map<Place, std::set<Key>> open;
  for (const rules::Finding& finding : before_.findings) {
    if (!may_be_cured(*finding.rule)) continue;
    for (const Place& place : original_.places_of(finding)) open[place].insert(key_of(finding));
  }
  for (int round = 0; round < kMaxRounds && !open.empty(); ++round) {
    Version version(edited_project(), catalog_);
    const Candidates known = candidates_;
    std::erase_if(open, [&](const auto& entry) {
      const auto& [place, findings] = entry;
      const std::optional<Subject> edited = version.at(place);
      const std::optional<Subject> original = original_.at(place);
      if (!edited || !original) return true;
      const flow::Facts facts =
          edited->cls != nullptr ? flow::examine(*edited->cls, {}) : flow::examine(*edited->module);
      const std::optional<Patch> cure = find_cure(facts, *edited, *original);
      return !cure || !add(*cure, findings, known);
    });
  }
}

void Planner::add_cuts() {
  for (const rules::Finding& finding : before_.findings) {
    if (!may_be_cut(*finding.rule)) continue;
    for (const Place& place : original_.places_of(finding)) {
      const model::Class* cls = original_.at(place).value_or(Subject{}).cls;
      if (cls == nullptr) continue;
      if (const auto cuts = find_cuts(flow::examine(*cls, {}), *cls)) {
        add(*cuts, {key_of(finding)}, {});
      }
    }
  }
}

bool Planner::add(const Patch& cure, const std::set<Key>& findings, const Candidates& known) {
  const workspace::File& file = source_of(cure).file();
  if (!original_.is_scanned(file) || !is_in_focus(file) || workspace::is_notebook(file.path) ||
      !can_write(cure))
    return false;
  const Site key{file.path, cure.target.statement->span.begin, !cure.cuts.empty()};
  Candidate& candidate = candidates_.try_emplace(key, Candidate{{cure.target}}).first->second;
  merge(candidate.patch, cure);
  candidate.findings.insert(findings.begin(), findings.end());
  if (!known.contains(key)) return true;
  Patch earlier = known.at(key).patch;
  return merge(earlier, cure);
}

}  // namespace reprlint::fix
