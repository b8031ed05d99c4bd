// RL403, explained in docs/rules/repr-mutates.md.
//
// Reports a repr that leaves a built instance changed, takes items from its iterator, or forces
// what it defers. flow/evidence/changes.cc tells such a change from restored state and a harmless
// memo.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_mutates(const Subject& subject) {
  using enum flow::Effect::Kind;
  const flow::Effect* effect =
      find_effect(subject.facts->repr.effects, {kChanges, kConsumes, kImports});
  if (effect == nullptr) return std::nullopt;
  return Verdict{"repr() " + effect->does,
                 "Show the state as it is, and a lazy value only if it is already there.",
                 effect->trail, list::Entry{.unless_guarded = true}};
}

}  // namespace reprlint::rules
