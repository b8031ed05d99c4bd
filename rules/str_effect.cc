// RL405, explained in docs/rules/str-effect.md.
//
// Reports I/O, a wait or a consumed iterator that `str()` has and `repr()` has not. Other changes
// do not count, as forcing its value is what a lazy string's `__str__` is for. It writes no list
// entry: that would hide a harmless repr.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> str_effect(const Subject& subject) {
  using enum flow::Effect::Kind;
  for (const flow::Effect::Kind kind : {kIo, kBlocks, kConsumes}) {
    const flow::Effect* effect = find_effect(subject.facts->str_effects, {kind});
    if (effect == nullptr || find_effect(subject.facts->repr.effects, {kind}) != nullptr) continue;
    return Verdict{"str() " + effect->does,
                   "Show only what the object already holds, and do the rest in a named method.",
                   effect->trail};
  }
  return std::nullopt;
}

}  // namespace reprlint::rules
