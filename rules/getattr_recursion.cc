// RL101, explained in docs/rules/getattr-recursion.md.
//
// Reports a hook that a failing lookup, an assignment or `__init__` enters a third time with
// nothing changed. flow/evidence/recursion.cc decides which repeats are believed.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> getattr_recursion(const Subject& subject) {
  const auto& recursion = subject.facts->lookup.recursion;
  if (!recursion) return std::nullopt;
  Verdict verdict{.message = "looking up a missing attribute recurses for ever",
                  .trail = recursion->trail,
                  .entry = list::Entry{.on_getattr = true}};
  if (recursion->ends_once_set) verdict.entry->unless_set = recursion->unset_fields;
  if (subject.cls == nullptr) {
    verdict.suggestion =
        "Use `importlib.import_module` and `globals()`, which do not ask the hook.";
  } else if (recursion->unset_fields.empty()) {
    verdict.suggestion = "Inside the hook, use `object.__getattribute__` and `object.__setattr__`.";
  } else {
    const std::string field = list_fields(recursion->unset_fields);
    verdict.message += " while " + field + " is unset";
    verdict.suggestion = "In the hook, raise AttributeError when the name is " + field + ".";
  }
  return verdict;
}

}  // namespace reprlint::rules
