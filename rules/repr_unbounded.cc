// RL301, explained in docs/rules/repr-unbounded.md.
//
// Reports a repr that goes through every item of the instance's data, unless an assumption bounds
// that data. The entry measures each field that was gone through, so that small instances keep
// their repr.
#include <algorithm>

#include "rules/check.h"

namespace reprlint::rules {

namespace {

using flow::Growth;

constexpr std::size_t kMaxOtherSizes = 3;

}  // namespace

std::optional<Verdict> repr_unbounded(const Subject& subject) {
  const std::vector<Growth>& visits = subject.facts->repr.growth;
  if (visits.empty()) return std::nullopt;
  const auto measured = std::ranges::find(visits, Growth::Measure::kLength, &Growth::measure);
  const Growth& growth = measured != visits.end() ? *measured : visits.front();
  Verdict verdict{"repr() visits every item that the object holds",
                  "Cut the data to a few items before formatting it, or show its length.",
                  growth.trail, list::Entry()};
  if (growth.measure == Growth::Measure::kNesting) {
    verdict.message = "the generated repr() prints every node reachable through `" + growth.path +
                      "`, once for each path to it";
    verdict.suggestion = "Declare `" + growth.path + "` with `repr=False`.";
  } else if (!growth.path.empty()) {
    verdict.message = "repr() visits every item of `self." + growth.path + "`";
    verdict.entry->over = growth.path;
  } else if (subject.cls->find("__len__") != nullptr || subject.cls->has_unknown_members()) {
    verdict.entry->over = "";
  }
  for (const Growth& other : visits) {
    if (&other == &growth || other.measure != Growth::Measure::kLength) continue;
    if (verdict.other_sizes.size() < kMaxOtherSizes) verdict.other_sizes.push_back(other.path);
  }
  return verdict;
}

}  // namespace reprlint::rules
