// RL101, explained in docs/rules/getattr-recursion.md.
//
// Reports a hook that a failing lookup, an assignment or `__init__` enters a third time with
// nothing changed. flow/evidence/recursion.cc decides which repeats are believed.
#include <fmt/format.h>

#include "analyzer/fields/survey.h"
#include "rules/copying.h"

namespace reprlint::rules {
namespace {

std::string_view what_fails(const flow::Facts& facts, bool is_only_unbuilt) {
  if (facts.recursing == flow::Operation::kInitialise) return "making an instance fails";
  if (facts.recursing == flow::Operation::kAssignMissing) {
    return is_only_unbuilt ? "assigning an attribute fails before `__init__` has run"
                           : "assigning an attribute fails";
  }
  if (!is_only_unbuilt) return "`hasattr()` fails";
  return facts.breaks_copy ? "`copy.copy()` and `pickle.loads()` fail"
                           : "`hasattr()` fails until `__init__` has run";
}

// Whether it ends once `__init__` has run, and until then only a tool that probes `self` meets it.
bool harms_only_tools(const Subject& subject, const flow::Recursion& recursion) {
  const flow::Facts& facts = *subject.facts;
  return fields::field_of(*subject.cls, recursion.unset_fields.front()).is_set_by_constructor &&
         facts.recursing != flow::Operation::kInitialise && !recursion.swallowed &&
         !facts.repr.recursion && !breaks_likely_copy(subject);
}

}  // namespace

std::optional<Verdict> getattr_recursion(const Subject& subject) {
  const auto& recursion = subject.facts->lookup.recursion;
  if (!recursion) return std::nullopt;
  const std::string hook = name_hook(recursion->trail);
  const std::vector<std::string>& unset = recursion->unset_fields;
  Verdict verdict{.trail = recursion->trail, .entry = list::Entry{.on_getattr = true}};
  if (recursion->ends_once_set) verdict.entry->unless_set = unset;

  if (subject.cls == nullptr) {
    verdict.message = "reading an attribute of the module fails: `__getattr__` recurses for ever";
    verdict.suggestion =
        "Use `importlib.import_module` and `globals()`, which do not call `__getattr__`.";
  } else if (recursion->is_retry) {
    verdict.message =
        "reading an attribute that the reply lacks fails: `__getattr__` fetches and looks again, "
        "for ever";
    verdict.suggestion = "After fetching, read it with `object.__getattribute__(self, name)`.";
  } else if (unset.empty()) {
    verdict.message =
        fmt::format("{}: {} recurses for ever", what_fails(*subject.facts, false), hook);
    verdict.suggestion =
        fmt::format("Inside {}, use `object.__getattribute__` and `object.__setattr__`.", hook);
  } else {
    verdict.message = fmt::format("{}: {} reads {} before it is set, and recurses for ever",
                                  what_fails(*subject.facts, true), hook, list_fields(unset));
    verdict.suggestion = fmt::format(
        "Have `__getattr__` raise AttributeError when it is asked for {}.", list_fields(unset));
    verdict.is_minor = harms_only_tools(subject, *recursion);
  }
  return verdict;
}

}  // namespace reprlint::rules
