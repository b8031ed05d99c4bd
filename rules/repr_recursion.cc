// RL102, explained in docs/rules/repr-recursion.md.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_recursion(const Subject& subject) {
  const auto& recursion = subject.facts->repr.recursion;
  if (!recursion) return std::nullopt;
  Verdict verdict{"repr() recurses for ever", "Format the object's fields, not the object itself.",
                  recursion->trail, list::Entry{.unless_set = recursion->unset_fields}};
  if (!recursion->unset_fields.empty()) {
    verdict.message += " while " + list_fields(recursion->unset_fields) + " is unset";
    verdict.suggestion = recursion->unset_fields.size() > 1
                             ? "Give the fields that it reads defaults on the class."
                             : "Give `" + recursion->unset_fields[0] + "` a default on the class.";
  }
  return verdict;
}

}  // namespace reprlint::rules
