// RL301, explained in docs/rules/repr-unbounded.md.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_unbounded(const Subject& subject) {
  const auto& growth = subject.facts->repr.growth;
  if (!growth) return std::nullopt;
  Verdict verdict{"repr() visits every item that the object holds",
                  "Cut the data to a few items before formatting it, or show its length.",
                  growth->trail, list::Entry()};
  if (growth->measure == flow::Growth::Measure::kNesting) {
    verdict.message = "the generated repr() prints every node reachable through `" + growth->path +
                      "`, once for each path to it";
    verdict.suggestion = "Declare `" + growth->path + "` with `repr=False`.";
  } else if (!growth->path.empty()) {
    verdict.message = "repr() visits every item of `self." + growth->path + "`";
    verdict.entry->over = growth->path;
  } else if (subject.cls->find("__len__") != nullptr || subject.cls->has_unknown_members()) {
    verdict.entry->over = "";
  }
  verdict.other_sizes = growth->other_paths;
  return verdict;
}

}  // namespace reprlint::rules
