// RL103, explained in docs/rules/swallowed-recursion.md.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> swallowed_recursion(const Subject& subject) {
  const auto& in_repr = subject.facts->repr.recursion;
  const bool repr_hangs = in_repr && in_repr->swallowed;
  const auto& recursion = repr_hangs ? in_repr : subject.facts->lookup.recursion;
  if (!recursion || !recursion->swallowed) return std::nullopt;
  Verdict verdict = *(repr_hangs ? repr_recursion(subject) : getattr_recursion(subject));
  verdict.message = std::string(repr_hangs ? "repr()" : "looking up a missing attribute") +
                    " hangs: a handler catches the RecursionError and recurses again";
  verdict.trail = *recursion->swallowed;
  return verdict;
}

}  // namespace reprlint::rules
