#include "analyzer/scan/findings.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace reprlint::scan {
namespace {

const Draft* find_draft(const Examined& subject, const rules::Rule* rule) {
  const auto found = std::ranges::find(subject.drafts, rule,
                                       [](const Draft& draft) { return draft.finding.rule; });
  return found != subject.drafts.end() ? &*found : nullptr;
}

bool has_same_cause(const rules::Finding& a, const rules::Finding& b) {
  if (a.trail.empty() || b.trail.empty()) return a.message == b.message;
  const auto end_of = [](const rules::Finding& finding) {
    const rules::Place& place = finding.trail.back().place;
    return std::tie(place.line, place.column, place.cell, place.file);
  };
  return end_of(a) == end_of(b);
}

void give_partners_their_drafts(std::span<ExaminedFile> files) {
  std::unordered_map<ClassId, std::vector<Draft*>> offered;
  for (ExaminedFile& file : files) {
    for (auto& [partner, draft] : file.partners) offered[partner].push_back(&draft);
  }
  for (ExaminedFile& file : files) {
    for (Examined& subject : file.subjects) {
      const auto found = offered.find(subject.id);
      if (found == offered.end()) continue;
      for (const Draft* draft : found->second) {
        if (find_draft(subject, draft->finding.rule) == nullptr) subject.drafts.push_back(*draft);
      }
    }
  }
}

// Decides which class is at fault, and how far each list entry reaches.
class Inheritance {
 public:
  explicit Inheritance(std::span<const ExaminedFile> files) {
    for (const ExaminedFile& file : files) {
      for (const Examined& subject : file.subjects) {
        if (subject.id != 0 && !subject.drafts.empty()) affected_[subject.id] = &subject;
      }
    }
    for (const ExaminedFile& file : files) {
      for (const Examined& subject : file.subjects) note_exceptions(subject);
    }
  }

  // Fills in the finding's `at_fault` and its entry.
  void complete(const Examined& subject, Draft& draft) const {
    rules::Finding& finding = draft.finding;
    const std::vector<const Examined*> bases = affected_bases(subject);
    for (const Examined* base : bases) {
      const Draft* inherited = find_draft(*base, finding.rule);
      if (inherited == nullptr || !has_same_cause(inherited->finding, finding)) continue;
      finding.at_fault = inherited->finding.type;
      break;
    }
    // A running notebook's classes belong to `__main__`, which no entry could tell from another.
    if (draft.entry && finding.place.cell == 0 && !is_covered(subject, bases, draft)) {
      finding.entry = draft.entry;
      finding.other_sizes = draft.other_sizes;
      finding.entry->pattern = finding.type;
      finding.entry->exact = exact_.contains(&draft);
    }
  }

 private:
  // Farthest first.
  [[nodiscard]] std::vector<const Examined*> affected_bases(const Examined& subject) const {
    std::vector<const Examined*> bases;
    for (const ClassId base : subject.bases) {
      if (const auto found = affected_.find(base); found != affected_.end()) {
        bases.push_back(found->second);
      }
    }
    return bases;
  }

  // An entry covers subclasses only when every known one needs it.
  void note_exceptions(const Examined& subject) {
    for (const Examined* base : affected_bases(subject)) {
      for (const Draft& draft : base->drafts) {
        if (draft.entry && std::ranges::count(subject.drafts, draft.entry, &Draft::entry) == 0) {
          exact_.insert(&draft);
        }
      }
    }
  }

  // Whether another finding of the class, or one of a base, gives the same entry.
  [[nodiscard]] bool is_covered(const Examined& subject, std::span<const Examined* const> bases,
                                const Draft& draft) const {
    const auto has_it = [&](const Draft& other) {
      return other.entry == draft.entry && other.other_sizes == draft.other_sizes;
    };
    // Where rules agree, the entry goes with a hang, or else with the first of them.
    static const rules::Rule* const swallowed = rules::find_rule("swallowed-recursion");
    const Draft* hang = find_draft(subject, swallowed);
    const bool goes_with_hang = hang != nullptr && has_it(*hang);
    if (&draft != (goes_with_hang ? hang : &*std::ranges::find_if(subject.drafts, has_it))) {
      return true;
    }
    return std::ranges::any_of(bases, [&](const Examined* base) {
      const auto inherited = std::ranges::find_if(base->drafts, has_it);
      return inherited != base->drafts.end() && !exact_.contains(&*inherited);
    });
  }

  std::unordered_map<ClassId, const Examined*> affected_;
  std::unordered_set<const Draft*> exact_;
};

}  // namespace

std::vector<rules::Finding> make_findings(std::span<ExaminedFile> files) {
  give_partners_their_drafts(files);
  const Inheritance inheritance(files);
  std::vector<rules::Finding*> completed;
  for (ExaminedFile& file : files) {
    const auto first = std::ssize(completed);
    // A name that is defined twice, as in both arms of an `if`, is reported once.
    std::set<std::pair<const rules::Rule*, std::string_view>> seen;
    for (Examined& subject : file.subjects) {
      for (Draft& draft : subject.drafts) {
        if (!seen.emplace(draft.finding.rule, draft.finding.type).second) continue;
        inheritance.complete(subject, draft);
        completed.push_back(&draft.finding);
      }
    }
    std::ranges::stable_sort(
        completed.begin() + first, completed.end(), {},
        [](const auto* finding) { return std::pair(finding->place.line, finding->rule->code); });
  }
  std::vector<rules::Finding> findings;
  findings.reserve(completed.size());
  for (rules::Finding* finding : completed) findings.push_back(std::move(*finding));
  return findings;
}

}  // namespace reprlint::scan
