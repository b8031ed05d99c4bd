// RL102, explained in docs/rules/repr-recursion.md.
//
// Reports a repr that enters a function a third time with nothing changed, on a blank instance or a
// built one; or else one whose depth of calls grows with its data.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_recursion(const Subject& subject) {
  const auto& recursion = subject.facts->repr.recursion;
  if (const auto& descent = subject.facts->repr.descent; descent && !recursion) {
    // Only a long value overflows, and the guard catches that, so there is no entry.
    return Verdict{"repr() calls `" + std::string(descent->back().function) +
                       "` again for each piece of its input, so a long value overflows the stack",
                   "Use a loop in place of the recursion.", *descent};
  }
  if (!recursion) return std::nullopt;
  Verdict verdict{"repr() recurses for ever", "Format the object's fields, not the object itself.",
                  recursion->trail, list::Entry{.unless_set = recursion->unset_fields}};
  if (!recursion->unset_fields.empty()) {
    const std::string field = list_fields(recursion->unset_fields);
    verdict.message += " while " + field + " is unset";
    verdict.suggestion =
        recursion->asked_of_hook.empty()
            ? "Return `object.__repr__(self)` while " + field + " is unset."
            : "In `__getattr__`, raise AttributeError when the name is " + field + ".";
  }
  return verdict;
}

}  // namespace reprlint::rules
