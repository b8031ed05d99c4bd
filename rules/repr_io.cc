// RL401, explained in docs/rules/repr-io.md.
//
// Reports a repr that, on a built instance, reaches a call which the catalog says does I/O, or
// reads a relation that loads lazily.
#include <algorithm>

#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_io(const Subject& subject) {
  const std::vector<flow::Effect>& effects = subject.facts->repr.effects;
  const flow::Effect* effect = find_effect(effects, {flow::Effect::Kind::kIo});
  if (effect == nullptr) return std::nullopt;
  // A row that is already loaded can be shown, if the guard stops whatever is not.
  const bool is_guarded = std::ranges::all_of(effects, &flow::Effect::is_guarded);
  return Verdict{"repr() " + effect->does,
                 "Show only what the object already holds, such as a key or a path.", effect->trail,
                 list::Entry{.unless_guarded = is_guarded}};
}

}  // namespace reprlint::rules
