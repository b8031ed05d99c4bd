// RL501, explained in docs/rules/repr-raises-unbuilt.md.
//
// Reports a repr that raises on every path, at some point before `__init__` has finished.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_raises_unbuilt(const Subject& subject) {
  const auto& raise = subject.facts->repr.raise;
  if (!raise) return std::nullopt;
  return Verdict{"repr() raises " + raise->exception + " until __init__ has finished",
                 "Read its fields with `getattr(self, name, default)`.", raise->trail};
}

}  // namespace reprlint::rules
