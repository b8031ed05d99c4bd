// RL404, explained in docs/rules/getattr-effect.md.
//
// Reports any effect that looking up a missing attribute has on a built instance. Loading what it
// forwards to is what a `__getattr__` is for, so that is only a note unless it takes I/O.
#include "rules/effects.h"

namespace reprlint::rules {

std::optional<Verdict> getattr_effect(const Subject& subject) {
  std::optional<Effect> worst;
  for (FindEffect* find : {find_io, find_wait, find_change}) {
    std::optional<Effect> effect = find(subject, subject.facts->lookup);
    if (effect) effect->is_minor |= effect->is_loading;
    keep_worst(worst, std::move(effect));
  }
  if (!worst) return std::nullopt;
  return Verdict{
      .message = "looking up a missing attribute " + worst->does,
      .suggestion =
          "Raise AttributeError for names that you do not provide before doing anything else.",
      .trail = worst->mark.trail(),
      .entry = list::Entry{.on_getattr = true},
      .is_minor = worst->is_minor};
}

}  // namespace reprlint::rules
