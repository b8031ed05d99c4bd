// RL103, explained in docs/rules/swallowed-recursion.md.
//
// Reports a recursion or a cycle that is entered again after a handler inside it caught the error.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> swallowed_recursion(const Subject& subject) {
  const std::string hangs = " hangs: a handler catches the RecursionError and recurses again";
  if (const auto& cycle = subject.facts->repr.cycle; cycle && cycle->swallowed) {
    return Verdict{"repr()" + hangs, repr_cycle(subject)->suggestion, *cycle->swallowed,
                   list::Entry()};
  }
  const auto& in_repr = subject.facts->repr.recursion;
  const bool repr_hangs = in_repr && in_repr->swallowed;
  const auto& recursion = repr_hangs ? in_repr : subject.facts->lookup.recursion;
  if (!recursion || !recursion->swallowed) return std::nullopt;
  Verdict verdict = *(repr_hangs ? repr_recursion(subject) : getattr_recursion(subject));
  verdict.message = std::string(repr_hangs ? "repr()" : "looking up a missing attribute") + hangs;
  verdict.trail = *recursion->swallowed;
  return verdict;
}

}  // namespace reprlint::rules
