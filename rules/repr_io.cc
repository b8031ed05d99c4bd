// RL401, explained in docs/rules/repr-io.md.
//
// Reports a repr that, on a built instance, reaches a call which the catalog says does I/O, or
// reads a relation that loads lazily.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_io(const Subject& subject) {
  const flow::Effect* effect = find_effect(subject.facts->repr.effects, {flow::Effect::Kind::kIo});
  if (effect == nullptr) return std::nullopt;
  return Verdict{"repr() " + effect->does,
                 "Show only what the object already holds, such as a key or a path.", effect->trail,
                 list::Entry{.unless_guarded = true}};
}

}  // namespace reprlint::rules
