// RL405, explained in docs/rules/str-effect.md.
//
// Reports I/O, a wait or a consumed iterator that `str()` has and `repr()` has not. Other changes
// do not count, as forcing its value is what a lazy string's `__str__` is for. It writes no list
// entry: that would hide a harmless repr.
#include "rules/effects.h"

namespace reprlint::rules {
namespace {

std::optional<Effect> find_consumption(const Subject& subject, const flow::Walk& walk) {
  std::optional<Effect> change = find_change(subject, walk);
  return change && change->consumes ? change : std::nullopt;
}

}  // namespace

std::optional<Verdict> str_effect(const Subject& subject) {
  std::optional<Effect> worst;
  for (FindEffect* find : {find_io, find_wait, find_consumption}) {
    std::optional<Effect> effect = find(subject, subject.facts->str);
    if (!effect) continue;
    const std::optional<Effect> in_repr = find(subject, subject.facts->repr);
    if (!in_repr || (in_repr->is_minor && !effect->is_minor)) keep_worst(worst, std::move(effect));
  }
  if (!worst) return std::nullopt;
  return Verdict{
      .message = "str() " + worst->does,
      .suggestion = "Show only what the object already holds, and do the rest in a named method.",
      .trail = worst->mark.trail(),
      .is_minor = worst->is_minor};
}

}  // namespace reprlint::rules
