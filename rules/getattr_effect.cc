// RL404, explained in docs/rules/getattr-effect.md.
//
// Reports any effect that looking up a missing attribute has on a built instance.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> getattr_effect(const Subject& subject) {
  const auto& effects = subject.facts->lookup.effects;
  if (effects.empty()) return std::nullopt;
  return Verdict{
      "looking up a missing attribute " + effects.front().does,
      "Raise AttributeError for names that you do not provide before doing anything else.",
      effects.front().trail, list::Entry{.on_getattr = true}};
}

}  // namespace reprlint::rules
