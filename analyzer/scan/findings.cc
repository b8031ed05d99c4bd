#include "analyzer/scan/findings.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "common/support/text.h"

namespace reprlint::scan {
namespace {

using rules::Verdict;

rules::Place place_at(const outline::Module& module, syntax::Span span) {
  const outline::Position start = module.position(span.begin);
  const workspace::Slice text = module.peek(span);
  const int width = count_characters(text.substr(0, text.find('\n')));
  return {.file = module.file().path,
          .short_path = module.file().short_path,
          .line = start.line,
          .column = start.column,
          .end_column = start.column + width,
          .source = std::string(module.line(span.begin)),
          .cell = start.cell};
}

const Verdict* find_verdict(const Examined& subject, const rules::Rule* rule) {
  const auto found = std::ranges::find(subject.verdicts, rule, &Verdict::rule);
  return found != subject.verdicts.end() ? &*found : nullptr;
}

bool has_entry(const Examined& subject, const list::Entry& entry) {
  return std::ranges::count(subject.verdicts, std::optional(entry), &Verdict::entry) > 0;
}

bool has_same_cause(const Verdict& a, const Verdict& b) {
  if (a.trail.empty() || b.trail.empty()) return a.message == b.message;
  return a.trail.back().module == b.trail.back().module &&
         a.trail.back().span.begin == b.trail.back().span.begin;
}

class Assembly {
 public:
  explicit Assembly(std::vector<Examined> subjects) : subjects_(std::move(subjects)) {
    add_partners();
    for (const Examined& subject : subjects_) {
      if (subject.cls != nullptr && !subject.verdicts.empty()) affected_[subject.cls] = &subject;
    }
    for (const Examined& subject : subjects_) note_exceptions(subject);
  }

  std::vector<rules::Finding> findings() && {
    std::vector<rules::Finding> findings;
    findings.reserve(
        std::accumulate(subjects_.begin(), subjects_.end(), std::size_t{0},
                        [](auto sum, auto& each) { return sum + each.drafts.size(); }));
    for (auto first = subjects_.begin(); first != subjects_.end();) {
      const auto last = std::find_if(first, subjects_.end(), [&](const Examined& subject) {
        return subject.module != first->module;
      });
      for (rules::Finding* draft : complete_module({first, last}))
        findings.push_back(std::move(*draft));
      first = last;
    }
    return findings;
  }

 private:
  // The findings of one module's subjects, by line and code.
  [[nodiscard]] std::vector<rules::Finding*> complete_module(std::span<Examined> subjects) const {
    std::vector<rules::Finding*> drafts;
    // A name that is defined twice, as in both arms of an `if`, is reported once.
    std::set<std::pair<const rules::Rule*, std::string_view>> seen;
    for (Examined& subject : subjects) {
      for (std::size_t i = 0; i < subject.verdicts.size(); ++i) {
        rules::Finding& draft = subject.drafts[i];
        if (!seen.emplace(draft.rule, draft.type).second) continue;
        complete(draft, subject, subject.verdicts[i]);
        drafts.push_back(&draft);
      }
    }
    std::ranges::stable_sort(drafts, {}, [](const rules::Finding* draft) {
      return std::pair(draft->place.line, draft->rule->code);
    });
    return drafts;
  }

  // The link that closes a cycle is made by one class, but each class on it has the hazard.
  void add_partners() {
    for (std::size_t i = 0; i < subjects_.size(); ++i) {
      if (subjects_[i].partners.empty()) continue;
      const Verdict* found = find_verdict(subjects_[i], rules::find_rule("repr-cycle"));
      if (found == nullptr) continue;
      const Verdict verdict = rules::as_seen_from_partner(*found, *subjects_[i].cls);
      for (const model::Class* cls : subjects_[i].partners) {
        const auto partner = std::ranges::find(subjects_, cls, &Examined::cls);
        if (partner == subjects_.end() || find_verdict(*partner, verdict.rule)) continue;
        add_verdict(*partner, verdict);
      }
    }
  }

  // The affected bases of a class, farthest first.
  [[nodiscard]] std::vector<const Examined*> affected_bases(const Examined& subject) const {
    std::vector<const Examined*> bases;
    if (subject.cls == nullptr) return bases;
    for (const model::Class* base : subject.cls->mro().subspan(1) | std::views::reverse) {
      if (const auto found = affected_.find(base); found != affected_.end()) {
        bases.push_back(found->second);
      }
    }
    return bases;
  }

  // An entry covers subclasses only when every known one needs it.
  void note_exceptions(const Examined& subject) {
    for (const Examined* base : affected_bases(subject)) {
      for (const Verdict& verdict : base->verdicts) {
        if (verdict.entry && !has_entry(subject, *verdict.entry)) exact_.insert(&verdict);
      }
    }
  }

  [[nodiscard]] bool is_covered(const Examined& subject, const Verdict& verdict) const {
    const auto has_it = [&](const Verdict& other) {
      return other.entry == verdict.entry && other.other_sizes == verdict.other_sizes;
    };
    // Where rules agree, the entry goes with a hang, or else with the first of them.
    static const rules::Rule* const swallowed = rules::find_rule("swallowed-recursion");
    const Verdict* hang = find_verdict(subject, swallowed);
    const bool goes_with_hang = hang != nullptr && has_it(*hang);
    if (&verdict != (goes_with_hang ? hang : &*std::ranges::find_if(subject.verdicts, has_it))) {
      return true;
    }
    return std::ranges::any_of(affected_bases(subject), [&](const Examined* base) {
      const auto inherited = std::ranges::find_if(base->verdicts, has_it);
      return inherited != base->verdicts.end() && !exact_.contains(&*inherited);
    });
  }

  void complete(rules::Finding& finding, const Examined& subject, const Verdict& verdict) const {
    for (const Examined* base : affected_bases(subject)) {
      const Verdict* inherited = find_verdict(*base, verdict.rule);
      if (inherited == nullptr || !has_same_cause(*inherited, verdict)) continue;
      finding.at_fault = name_of(*base);
      break;
    }
    // A running notebook's classes belong to `__main__`, which no entry could tell from another.
    if (verdict.entry && finding.place.cell == 0 && !is_covered(subject, verdict)) {
      finding.entry = verdict.entry;
      finding.other_sizes = verdict.other_sizes;
      finding.entry->pattern = finding.type;
      finding.entry->exact = exact_.contains(&verdict);
    }
  }

  std::vector<Examined> subjects_;
  std::unordered_map<const model::Class*, const Examined*> affected_;
  std::set<const Verdict*> exact_;
};

}  // namespace

void add_verdict(Examined& subject, Verdict verdict) {
  rules::Finding draft{.rule = verdict.rule,
                       .type = name_of(subject),
                       .at_fault = name_of(subject),
                       .place = place_of(subject),
                       .message = verdict.message,
                       .suggestion = verdict.suggestion};
  draft.trail.reserve(verdict.trail.size());
  for (const flow::Step& step : verdict.trail) {
    draft.trail.push_back({place_at(*step.module, step.span), std::string(step.function)});
  }
  subject.drafts.push_back(std::move(draft));
  subject.verdicts.push_back(std::move(verdict));
}

std::string name_of(const Examined& subject) {
  return subject.cls != nullptr ? subject.cls->name() : subject.module->name();
}

rules::Place place_of(const Examined& subject) {
  const outline::Module& source = *subject.module->source();
  if (subject.cls == nullptr) {
    return place_at(source, source.scope().binding("__getattr__").back()->span);
  }
  // From `class` to the end of the name.
  const outline::Class& cls = *subject.cls->source();
  const workspace::Slice text = source.peek({cls.offset, cls.statement->span.end});
  const std::size_t end = std::min(text.find_first_of("([:"), text.size());
  return place_at(source, {cls.offset, cls.offset + static_cast<syntax::Offset>(end)});
}

std::vector<rules::Finding> make_findings(std::vector<Examined> subjects) {
  return Assembly(std::move(subjects)).findings();
}

}  // namespace reprlint::scan
