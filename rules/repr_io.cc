// RL401, explained in docs/rules/repr-io.md.
//
// Reports a repr that, on a built instance, reaches a call which the catalog says does I/O, or
// reads a relation that loads lazily.
#include <algorithm>

#include "rules/effects.h"

namespace reprlint::rules {

std::optional<Effect> find_io(const Subject& /*subject*/, const flow::Walk& walk) {
  const flow::Events& events = walk.events;
  const auto call = std::ranges::find(events.calls, catalog::Effect::kIo, &flow::Call::effect);
  if (call == events.calls.end()) return std::nullopt;
  return Effect{std::string(call->does), call->mark};
}

std::optional<Verdict> repr_io(const Subject& subject) {
  const std::optional<Effect> io = find_io(subject, subject.facts->repr);
  if (!io) return std::nullopt;
  return Verdict{"repr() " + io->does,
                 "Show only what the object already holds, such as a key or a path.",
                 io->mark.trail(), list::Entry{.unless_guarded = true}};
}

}  // namespace reprlint::rules
