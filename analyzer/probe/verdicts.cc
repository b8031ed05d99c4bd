#include "analyzer/probe/verdicts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "analyzer/probe/reproducer.h"
#include "analyzer/report/wording.h"

namespace reprlint::probe {
namespace {

using Key = std::pair<std::string, std::string_view>;  // a type and a code

std::vector<std::string_view> codes_for(Trial trial, const Observation& seen) {
  const bool is_lookup = trial == Trial::kLookup;
  std::vector<std::string_view> codes;
  if (seen.recursed) codes.emplace_back(is_lookup ? "RL101" : "RL102");
  if (seen.outcome == Outcome::kCrash) {
    codes.emplace_back("RL601");
  } else if (seen.recursed) {
    if (seen.outcome == Outcome::kHang) codes.emplace_back("RL103");
  } else if (is_lookup) {
    if (seen.outcome > Outcome::kRaises) codes.emplace_back("RL404");
  } else if (seen.outcome == Outcome::kHang || seen.audit_event == "builtins.input") {
    codes.emplace_back("RL402");
  } else if (seen.outcome == Outcome::kEffect) {
    codes.emplace_back("RL401");
  } else if (seen.outcome == Outcome::kMemory || seen.outcome == Outcome::kGrows) {
    codes.emplace_back("RL301");
  } else if (seen.outcome == Outcome::kRaises) {
    codes.emplace_back("RL501");
  }
  return codes;
}

// The trial that would show a finding of the scan.
Trial trial_for(const rules::Finding& finding) {
  if (finding.rule->kind == "unbounded") return Trial::kSize;
  const bool is_lookup =
      finding.rule->name.starts_with("getattr") || (finding.entry && finding.entry->on_getattr);
  return is_lookup ? Trial::kLookup : Trial::kRepr;
}

std::string what_happened(const Observation& seen) {
  switch (seen.outcome) {
    case Outcome::kHang:
      return seen.recursed ? "recursed, caught the RecursionError, and hung"
                           : "did not return in " + seen.detail;
    case Outcome::kCrash:
      return fmt::format("{}ended the process with {}", seen.recursed ? "recursed and " : "",
                         seen.detail);
    case Outcome::kRecursion:
      return seen.detail == "RecursionError" ? "recursed until the stack was full"
                                             : "recursed, and hid the RecursionError";
    case Outcome::kMemory:
      return "ran out of memory";
    case Outcome::kEffect:
      return "tried to " + seen.detail;
    default:
      return "raised " + seen.detail;
  }
}

std::string message_for(const Subject& subject, Trial trial, const Observation& seen) {
  if (trial == Trial::kSize) {
    const auto cost = [](const Cost& each) {
      return fmt::format("{} in {:.2f} ms for {}", report::counted(each.characters, "character"),
                         each.seconds * 1000, report::counted(each.size, "item"));
    };
    return fmt::format("repr() gave {}, and {}", cost(seen.costs.front()), cost(seen.costs.back()));
  }
  return fmt::format(
      "{} {} {}{}", trial == Trial::kRepr ? "repr() of" : "a failing lookup on",
      subject.is_class ? "a blank instance" : "the module", what_happened(seen),
      seen.missing.empty() ? "" : fmt::format(" (unset: {})", fmt::join(seen.missing, ", ")));
}

// Where no frame was seen, as after a crash, the function that the trial called.
std::vector<rules::Step> trail_of(const Subject& subject, Trial trial, const Observation& seen) {
  const std::map<Trial, rules::Step>& entries = subject.description.value().entries;
  const auto entry = entries.find(trial == Trial::kSize ? Trial::kRepr : trial);
  return seen.trail.empty() && entry != entries.end() ? std::vector{entry->second} : seen.trail;
}

std::string suggestion_for(const Observation& seen) {
  if (!seen.missing.empty()) {
    return fmt::format("Do not read `{}` while it is unset.", seen.missing.front());
  }
  if (seen.outcome == Outcome::kGrows) return "Show the length and the first few items.";
  if (seen.outcome == Outcome::kCrash && seen.detail.starts_with("SIG"))
    return "Check that the object was initialised before reading its state.";
  return {};
}

list::Entry entry_for(std::string type, Trial trial, const Observation& seen) {
  list::Entry entry{.pattern = std::move(type), .on_getattr = trial == Trial::kLookup};
  if (seen.recursed) entry.unless_set = seen.missing;
  if (trial == Trial::kSize) entry.over = seen.sized_field;
  return entry;
}

class Judge {
 public:
  Judge(const Plan& plan, const Survey& survey) : plan_(plan), survey_(survey) {
    for (const rules::Finding& finding : plan.suspicions) {
      suspicions_.emplace(Key(finding.type, finding.rule->code), &finding);
    }
    for (const Subject& subject : survey.subjects) {
      by_name_.emplace(subject.name, &subject);
      if (subject.description) by_type_.emplace(subject.description->type, &subject);
      for (const std::string& base : subject.bases) subclasses_.emplace(base, &subject);
    }
  }

  Verdicts run(std::span<const rules::Rule* const> chosen) {
    for (const Subject& subject : survey_.subjects) {
      for (const auto& [trial, seen] : subject.observations) {
        for (const std::string_view code : codes_for(trial, seen)) {
          const rules::Rule* rule = rules::find_rule(code);
          if (std::ranges::count(chosen, rule) > 0) add(*rule, subject, trial, seen);
        }
        if (trial == Trial::kLookup) confirm_wrong_error(subject, seen);
      }
    }
    for (const rules::Finding& finding : plan_.suspicions) {
      if (!observed_.contains({finding.type, finding.rule->code})) add_not_reproduced(finding);
    }
    for (auto& [key, finding] : observed_) verdicts_.observed.push_back(std::move(finding));
    return std::move(verdicts_);
  }

 private:
  // An exception's name does not tell whether it derives from AttributeError, but the scan does.
  void confirm_wrong_error(const Subject& subject, const Observation& seen) {
    if (!subject.description || seen.outcome != Outcome::kRaises || seen.detail == "AttributeError")
      return;
    const auto suspicion = suspicions_.find(Key(subject.description->type, "RL104"));
    if (suspicion != suspicions_.end())
      add(*suspicion->second->rule, subject, Trial::kLookup, seen);
  }

  // Null unless the subject's trial ended as `like` did.
  static const Observation* alike(const Subject& subject, Trial trial, const Observation& like) {
    const auto found = subject.observations.find(trial);
    const bool same = found != subject.observations.end() && found->second.outcome == like.outcome;
    return same ? &found->second : nullptr;
  }

  // The furthest base that fails the same way in the same place.
  std::string at_fault(const Subject& subject, Trial trial, const Observation& seen) const {
    const auto cause = [&](const Subject& each, const Observation& its) {
      const std::vector<rules::Step> trail = trail_of(each, trial, its);
      return trail.empty() ? "" : report::where(trail.back());
    };
    std::string type = subject.description->type;
    for (const std::string& name : subject.bases) {
      const auto base = by_name_.find(name);
      if (base == by_name_.end() || !base->second->description) continue;
      const Observation* its = alike(*base->second, trial, seen);
      if (its != nullptr && cause(*base->second, *its) == cause(subject, seen))
        type = base->second->description->type;
    }
    return type;
  }

  bool has_unaffected_subclass(const Subject& subject, Trial trial, const Observation& seen) const {
    const auto [first, last] = subclasses_.equal_range(subject.name);
    return std::any_of(
        first, last, [&](const auto& each) { return alike(*each.second, trial, seen) == nullptr; });
  }

  void add(const rules::Rule& rule, const Subject& subject, Trial trial, const Observation& seen) {
    const Description& description = subject.description.value();
    report::Diagnostic finding{
        {.rule = &rule,
         .type = description.type,
         .at_fault = at_fault(subject, trial, seen),
         .place = description.place,
         .message = message_for(subject, trial, seen),
         .suggestion = suggestion_for(seen),
         .trail = trail_of(subject, trial, seen)},
        {{.status = report::Status::kFoundByRunning,
          .outcome = std::string(name_of(seen.outcome)),
          .missing = seen.missing,
          .reproducer = write_reproducer(description, trial, seen, plan_.settings)}}};
    if (seen.outcome != Outcome::kRaises) {
      finding.entry = entry_for(finding.type, trial, seen);
      finding.entry->exact = has_unaffected_subclass(subject, trial, seen);
    }

    const Key key(finding.type, rule.code);
    if (const auto suspicion = suspicions_.find(key); suspicion != suspicions_.end()) {
      confirm(finding, *suspicion->second);
    }
    verdicts_.listed.push_back(static_cast<const rules::Finding&>(finding));
    if (finding.entry && subject.name != finding.type) {
      // A class with no function of its own shows the runtime only its rewritten `__module__`.
      verdicts_.listed.push_back(verdicts_.listed.back());
      verdicts_.listed.back().entry->pattern = subject.name;
    }
    observed_.emplace(key, std::move(finding));
  }

  // A run follows one path, so the scan may know of more attributes that have to be set.
  static void confirm(report::Diagnostic& finding, const rules::Finding& suspicion) {
    finding.evidence->status = report::Status::kConfirmed;
    finding.place = suspicion.place;
    finding.suggestion = suspicion.suggestion;
    finding.is_minor = suspicion.is_minor;
    if (finding.evidence->outcome == name_of(Outcome::kGrows)) finding.trail = suspicion.trail;
    if (!finding.entry || !suspicion.entry || finding.rule->kind != "recursion") return;
    if (finding.entry->on_getattr != suspicion.entry->on_getattr) return;
    std::vector<std::string>& names = finding.entry->unless_set;
    std::set<std::string> all(names.begin(), names.end());
    all.insert(suspicion.entry->unless_set.begin(), suspicion.entry->unless_set.end());
    names.assign(all.begin(), all.end());
  }

  Outcome outcome_for(const rules::Finding& finding) const {
    const auto subject = by_type_.find(finding.type);
    if (subject == by_type_.end()) return Outcome::kUntried;
    const auto found = subject->second->observations.find(trial_for(finding));
    if (found == subject->second->observations.end()) return Outcome::kUntried;
    // Varying one field says nothing of a repr that grows with another.
    const Observation& seen = found->second;
    const bool other_field =
        !seen.sized_field.empty() && finding.entry && finding.entry->over != seen.sized_field;
    return other_field ? Outcome::kUntried : seen.outcome;
  }

  void add_not_reproduced(const rules::Finding& finding) {
    verdicts_.not_reproduced.push_back(
        {finding, {{.outcome = std::string(name_of(outcome_for(finding)))}}});
  }

  const Plan& plan_;
  const Survey& survey_;
  std::map<Key, const rules::Finding*> suspicions_;
  std::map<std::string_view, const Subject*> by_name_;
  std::map<std::string_view, const Subject*> by_type_;
  std::multimap<std::string_view, const Subject*> subclasses_;
  std::map<Key, report::Diagnostic> observed_;
  Verdicts verdicts_;
};

}  // namespace

Verdicts judge(const Plan& plan, const Survey& survey, std::span<const rules::Rule* const> chosen) {
  return Judge(plan, survey).run(chosen);
}

}  // namespace reprlint::probe
