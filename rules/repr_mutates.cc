// RL403, explained in docs/rules/repr-mutates.md.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_mutates(const Subject& subject) {
  return report_effect(subject, flow::Effect::Kind::kChanges,
                       "Show the state as it is, and a lazy value only if it is already there.");
}

}  // namespace reprlint::rules
