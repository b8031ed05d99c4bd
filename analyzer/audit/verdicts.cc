#include "analyzer/audit/verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "analyzer/catalog/catalog.h"
#include "analyzer/fields/credentials.h"
#include "analyzer/report/wording.h"
#include "common/support/text.h"

namespace reprlint::audit {
namespace {

enum class Harm : std::uint8_t {
  kNone,
  kIo,
  kWait,
  kChange,
  kRecursion,
  kCycle,
  kGrowth,
  kWrongError,
  kSecret
};

// By how the catalog's words for a refusal start. Any other refusal is of a step that is not known.
constexpr std::pair<std::string_view, Harm> kRefusals[] = {
    {"opens a database", Harm::kIo},
    {"reads a cursor", Harm::kIo},
    {"runs a query", Harm::kIo},
    {"sleeps", Harm::kIo},
    {"starts a process", Harm::kIo},
    {"starts or ends a transaction", Harm::kIo},
    {"talks to another", Harm::kIo},
    {"uses a file", Harm::kIo},
    {"uses the file system", Harm::kIo},
    {"uses the network", Harm::kIo},
    {"reads the terminal", Harm::kWait},
    {"uses a queue", Harm::kWait},
    {"waits", Harm::kWait},
    {"consumes ", Harm::kChange},
    {"draws a random number", Harm::kChange},
    {"forces a lazy", Harm::kChange},
    {"starts a thread", Harm::kChange},
    {"uses a stream", Harm::kChange},
};

struct Reading {
  Harm harm = Harm::kNone;
  std::string did;
  // A memo and a lazy value look alike in a run, and so do a shared lock and an instance's own.
  bool only_confirms = false;
};

Reading read(const Sighting& seen) {
  const std::string& outcome = seen.outcome;
  for (const auto& [words, harm] : kRefusals) {
    if (outcome == "barrier" && seen.detail.starts_with(words)) return {harm, seen.detail};
  }
  if (outcome == "lock") return {Harm::kWait, "takes a lock that is not reentrant"};
  if (outcome == "reentrant lock") return {Harm::kWait, "takes a lock", /*only_confirms=*/true};
  if (outcome == "change") return {Harm::kChange, "changes the program's state each time"};
  if (outcome == "store")
    return {Harm::kChange, "changes the program's state", /*only_confirms=*/true};
  if (outcome == "recursion") return {Harm::kRecursion, "recurses without end"};
  if (outcome == "cycle") return {Harm::kCycle, "follows links from object to object without end"};
  if (outcome == "budget") return {Harm::kGrowth, "takes over a million steps"};
  if (outcome == "grows")
    return {Harm::kGrowth, fmt::format("prints every item of `{}`", seen.detail)};
  if (outcome == "raises")
    return {Harm::kWrongError, fmt::format("raises {}, not AttributeError", seen.detail)};
  if (outcome == "shows")
    return {Harm::kSecret, fmt::format("prints the value of `{}`", seen.detail)};
  return {};
}

// Whether it shows more than a scan's note, which suspects a change or sees an unbuilt one recurse.
bool proves_more(const Reading& reading) {
  return reading.harm == Harm::kRecursion ||
         (reading.harm == Harm::kChange && !reading.only_confirms);
}

// The first is the rule to report. Another is reported in its place if the scan has found that.
std::vector<std::string_view> codes_for(std::string_view trial, Harm harm) {
  using enum Harm;
  const bool is_effect = harm == kIo || harm == kWait || harm == kChange;
  if (trial == "lookup") {
    if (harm == kRecursion || harm == kCycle) return {"RL101"};
    return {is_effect ? "RL404" : harm == kWrongError ? "RL104" : ""};
  }
  if (trial == "str") return {is_effect ? "RL405" : ""};
  if (harm == kRecursion) return {"RL102", "RL201"};
  if (harm == kCycle) return {"RL201", "RL102"};
  if (harm == kChange) return {"RL403", "RL401"};
  return {harm == kIo       ? "RL401"
          : harm == kWait   ? "RL402"
          : harm == kGrowth ? "RL301"
          : harm == kSecret ? "RL701"
                            : ""};
}

std::optional<list::Entry> entry_for(const Subject& subject, const Sighting& seen, Harm harm) {
  if (seen.trial == "str" || harm == Harm::kSecret || harm == Harm::kWrongError)
    return std::nullopt;
  // It is only of this class that anything is known.
  list::Entry entry{.pattern = subject.type, .exact = true, .on_getattr = seen.trial == "lookup"};
  if (seen.outcome == "grows") entry.over = seen.detail;
  entry.unless_guarded = !entry.on_getattr && harm <= Harm::kChange;
  return entry;
}

class Judge {
 public:
  explicit Judge(const scan::Analysis& analysis)
      : analysis_(analysis), catalog_(analysis.config.catalog) {
    for (const rules::Finding& finding : analysis.result.findings) {
      suspicions_.emplace(Key(finding.type, finding.rule->code), &finding);
    }
  }

  Verdicts run(std::span<const Subject> subjects) {
    std::set<std::string_view> seen_types;
    for (const Subject& subject : subjects) {
      if (subject.was_seen) seen_types.insert(subject.type);
      const std::size_t before = observed_.size();
      // A rule's first sighting is the one reported, so those that prove a fault come first.
      for (const bool only_confirms : {false, true}) {
        for (const Sighting& seen : subject.sightings) {
          if (read(seen).only_confirms == only_confirms) weigh(subject, seen);
        }
      }
      if (observed_.size() == before && std::ranges::any_of(subject.sightings, is_undecided))
        verdicts_.undecided.push_back(subject.type);
    }
    for (const rules::Finding& finding : analysis_.result.findings) {
      if (observed_.contains({finding.type, finding.rule->code})) continue;
      verdicts_.not_reproduced.push_back(
          {finding, {{.outcome = seen_types.contains(finding.type) ? "fine" : "untried"}}});
    }
    return std::move(verdicts_);
  }

 private:
  using Key = std::pair<std::string, std::string_view>;  // a type and a code

  static bool is_undecided(const Sighting& seen) { return read(seen).harm == Harm::kNone; }

  bool is_credential(const Subject& subject, const Sighting& seen) const {
    std::vector<std::string> shown;
    for (const Sighting& each : subject.sightings) {
      if (each.outcome == "shows") shown.push_back(each.detail);
    }
    return fields::names_credential(catalog_, subject.type.substr(subject.type.rfind('.') + 1),
                                    seen.detail, [&] { return std::span(shown); });
  }

  void weigh(const Subject& subject, const Sighting& seen) {
    const Reading reading = read(seen);
    const auto is_same_in_repr = [&seen](const Sighting& each) {
      return each.trial == "repr" && each.outcome == seen.outcome && each.detail == seen.detail;
    };
    if (seen.trial == "str" && std::ranges::any_of(subject.sightings, is_same_in_repr)) return;
    const std::vector<std::string_view> codes = codes_for(seen.trial, reading.harm);
    const auto suspected = std::ranges::find_if(
        codes, [&](std::string_view code) { return suspicions_.contains({subject.type, code}); });
    const bool is_suspected = suspected != codes.end();
    const rules::Rule* rule = rules::find_rule(is_suspected ? *suspected : codes.front());
    if (std::ranges::count(analysis_.rules, rule) == 0 ||
        (reading.only_confirms && !is_suspected) ||
        (reading.harm == Harm::kSecret && !is_credential(subject, seen)) ||
        !observed_.emplace(subject.type, rule->code).second) {
      return;
    }
    const std::string step = seen.trial == "lookup" ? "a failing lookup" : seen.trial + "()";
    report::Diagnostic finding{{.rule = rule,
                                .type = subject.type,
                                .place = subject.place,
                                .message = fmt::format("{} {}", step, reading.did),
                                .trail = seen.trail,
                                .entry = entry_for(subject, seen, reading.harm)},
                               {{.status = report::Status::kFoundByRunning,
                                 .outcome = seen.outcome,
                                 .made = seen.made,
                                 .test = seen.test}}};
    if (is_suspected) {
      const rules::Finding& suspicion = *suspicions_.at({subject.type, rule->code});
      confirm(finding, suspicion);
      finding.is_minor = suspicion.is_minor && !proves_more(reading);
    } else {
      finding.at_fault = first_with_cause(finding);
    }
    verdicts_.observed.push_back(std::move(finding));
  }

  // The scan knows all the class's instances, and so the narrowest entry.
  static void confirm(report::Diagnostic& finding, const rules::Finding& suspicion) {
    finding.evidence->status = report::Status::kConfirmed;
    finding.at_fault = suspicion.at_fault;
    finding.place = suspicion.place;
    finding.suggestion = suspicion.suggestion;
    if (suspicion.entry) finding.entry = suspicion.entry;
    if (finding.trail.empty()) finding.trail = suspicion.trail;
  }

  // Classes that run the same method into the same trouble are reported together.
  std::string first_with_cause(const rules::Finding& finding) {
    if (finding.trail.empty()) return finding.type;
    const std::string cause =
        fmt::format("{} {} {}", finding.rule->code, report::where(finding.trail.front()),
                    report::where(finding.trail.back()));
    return causes_.try_emplace(cause, finding.type).first->second;
  }

  const scan::Analysis& analysis_;
  catalog::Catalog catalog_;
  std::map<Key, const rules::Finding*> suspicions_;
  std::set<Key> observed_;
  std::map<std::string, std::string> causes_;
  Verdicts verdicts_;
};

}  // namespace

Verdicts judge(std::span<const Subject> subjects, const scan::Analysis& analysis) {
  return Judge(analysis).run(subjects);
}

}  // namespace reprlint::audit
