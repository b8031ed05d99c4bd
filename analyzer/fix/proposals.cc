// Finds the patches that the findings ask for.
#include <algorithm>

#include "analyzer/fix/planner.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

// One cure may uncover the need for another, as in a chain of subclasses' hooks.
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
  for (const WrongError& error : cure.wrong_errors) {
    if (std::ranges::count(into.wrong_errors, error) == 0) into.wrong_errors.push_back(error);
  }
  into.hides_field |= cure.hides_field;
  return is_new;
}

}  // namespace

void Planner::find_patches() {
  std::map<Place, std::set<Key>> open;
  for (const rules::Finding& finding : before_.findings) {
    if (remedy_for(*finding.rule) != Remedy::kStopRecursion) continue;
    for (const Place& place : original_.places_of(finding)) open[place].insert(key_of(finding));
  }
  for (int round = 0; round < kMaxRounds && !open.empty(); ++round) {
    Version version(edited_project(), catalog_);
    const Candidates known = candidates_;
    std::erase_if(open, [&](const auto& entry) {
      if (options_.stop.is_requested()) throw scan::Cancelled();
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

void Planner::add_direct_patches() {
  for (const rules::Finding& finding : before_.findings) {
    for (const Place& place : original_.places_of(finding)) {
      if (options_.stop.is_requested()) throw scan::Cancelled();
      const std::optional<Subject> subject = original_.at(place);
      if (!subject) continue;
      for (const Patch& patch : find_direct_patches(remedy_for(*finding.rule), *subject))
        add(patch, {key_of(finding)}, {});
    }
  }
}

std::vector<Patch> Planner::find_direct_patches(Remedy remedy, const Subject& subject) const {
  if (remedy == Remedy::kConvertError)
    return find_conversions(subject, [&](const model::Module& each) { return may_edit(each); });
  if (subject.cls == nullptr) return {};
  if (remedy == Remedy::kHide && options_.hides_secrets) return find_hidings(*subject.cls);
  if (remedy != Remedy::kCut || !options_.cuts_reprs) return {};
  const std::optional<Patch> cuts = find_cuts(flow::examine(*subject.cls, {}), *subject.cls);
  return cuts ? std::vector{*cuts} : std::vector<Patch>();
}

bool Planner::may_edit(const model::Module& module) const {
  const workspace::File& file = module.source()->file();
  return original_.is_scanned(file) && is_in_focus(file) && !workspace::is_notebook(file.path);
}

bool Planner::add(const Patch& cure, const std::set<Key>& findings, const Candidates& known) {
  if (!may_edit(*cure.target.module) || !can_write(cure)) return false;
  const Site key{source_of(cure).file().path, cure.target.statement->span.begin,
                 !cure.flag().empty()};
  Candidate& candidate = candidates_.try_emplace(key, Candidate{{cure.target}}).first->second;
  merge(candidate.patch, cure);
  candidate.findings.insert(findings.begin(), findings.end());
  if (!known.contains(key)) return true;
  Patch earlier = known.at(key).patch;
  return merge(earlier, cure);
}

}  // namespace reprlint::fix
