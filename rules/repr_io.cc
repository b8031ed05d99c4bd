// RL401, explained in docs/rules/repr-io.md.
//
// Reports a repr that, on a built instance, reaches a call which the catalog says does I/O, or
// reads a relation that loads lazily.
#include "rules/effects.h"

namespace reprlint::rules {
namespace {

// `def __str__(self): return f"{self.customer}'s order"` on a Django model. That is the usual way
// to label a row, and whoever lists many of them fetches the relation in advance.
bool is_for_label(const flow::Call& call) {
  const flow::Frame* frame = call.mark.frame;
  while (frame != nullptr && frame->name != "__str__") frame = frame->caller;
  return call.may_label && frame != nullptr;
}

}  // namespace

std::optional<Effect> find_io(const Subject& /*subject*/, const flow::Walk& walk) {
  std::optional<Effect> worst;
  for (const flow::Call& call : walk.events.calls) {
    if (call.effect != catalog::Effect::kIo) continue;
    keep_worst(worst, Effect{.does = std::string(call.does),
                             .mark = call.mark,
                             .is_minor = call.is_minor || is_for_label(call)});
  }
  return worst;
}

std::optional<Verdict> repr_io(const Subject& subject) {
  const std::optional<Effect> io = find_io(subject, subject.facts->repr);
  if (!io) return std::nullopt;
  return Verdict{.message = "repr() " + io->does,
                 .suggestion = "Show only what the object already holds, such as a key or a path.",
                 .trail = io->mark.trail(),
                 .entry = list::Entry{.unless_guarded = true},
                 .is_minor = io->is_minor};
}

}  // namespace reprlint::rules
