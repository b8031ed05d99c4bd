// RL102, explained in docs/rules/repr-recursion.md.
//
// Reports a repr that enters a function a third time with nothing changed, on a blank instance or a
// built one; or else one whose depth of calls grows with its data.
#include <algorithm>

#include "rules/check.h"

namespace reprlint::rules {
namespace {

using flow::Unknown;
using flow::Value;

// Whether the value is most of `whole`, which is not known to be short.
bool is_most_of(const Value& value, const Value& whole) {
  const Unknown* part = flow::as<Unknown>(value);
  if (part == nullptr || part->share != Unknown::Share::kNearlyAll) return false;
  bool is_from_it = false;
  for (part = part->cut_from; part != nullptr; part = part->cut_from) {
    if (part->share == Unknown::Share::kFew) return false;
    is_from_it |= part == flow::as<Unknown>(whole);
  }
  return is_from_it;
}

// Whether a function calls itself on what is left of its input, with nothing else new:
// `return text[:80] + wrap(text[80:])`.
bool works_through_input(const flow::Frame* frame) {
  const flow::Arguments& before = frame->caller->arguments;
  bool has_rest = false;
  for (std::size_t i = 0; i < frame->arguments.size(); ++i) {
    const Value now = frame->arguments[i];
    const bool is_rest = is_most_of(now, before[i]);
    if (!is_rest && now != before[i]) return false;
    has_rest |= is_rest;
  }
  return has_rest;
}

}  // namespace

std::optional<Verdict> repr_recursion(const Subject& subject) {
  const auto& recursion = subject.facts->repr.recursion;
  const auto& self_calls = subject.facts->repr.events.self_calls;
  const auto descent = std::ranges::find_if(self_calls, works_through_input);
  if (descent != self_calls.end() && !recursion) {
    // Only a long value overflows, and the guard catches that, so there is no entry.
    return Verdict{"repr() calls `" + std::string((*descent)->name) +
                       "` again for each piece of its input, so a long value overflows the stack",
                   "Use a loop in place of the recursion.",
                   flow::Mark{(*descent)->caller, (*descent)->called_at}.trail()};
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
            : "Have `__getattr__` raise AttributeError when it is asked for " + field + ".";
  }
  return verdict;
}

}  // namespace reprlint::rules
