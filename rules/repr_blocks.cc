// RL402, explained in docs/rules/repr-blocks.md.
//
// Reports a repr that, on a built instance, reaches a wait or takes a lock, unless the lock is the
// instance's own and reentrant, or the path has polled and found that there is nothing to wait for.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_blocks(const Subject& subject) {
  const flow::Effect* effect =
      find_effect(subject.facts->repr.effects, {flow::Effect::Kind::kBlocks});
  if (effect == nullptr) return std::nullopt;
  return Verdict{"repr() " + effect->does,
                 "Read the fields without waiting, or give each instance a reentrant lock.",
                 effect->trail, list::Entry{.unless_guarded = true}};
}

}  // namespace reprlint::rules
