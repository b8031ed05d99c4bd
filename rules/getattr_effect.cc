// RL404, explained in docs/rules/getattr-effect.md.
//
// Reports any effect that looking up a missing attribute has on a built instance.
#include "rules/effects.h"

namespace reprlint::rules {

std::optional<Verdict> getattr_effect(const Subject& subject) {
  for (FindEffect* find : {find_io, find_wait, find_change}) {
    const std::optional<Effect> effect = find(subject, subject.facts->lookup);
    if (!effect) continue;
    return Verdict{
        "looking up a missing attribute " + effect->does,
        "Raise AttributeError for names that you do not provide before doing anything else.",
        effect->mark.trail(), list::Entry{.on_getattr = true}};
  }
  return std::nullopt;
}

}  // namespace reprlint::rules
