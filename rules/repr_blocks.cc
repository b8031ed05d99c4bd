// RL402, explained in docs/rules/repr-blocks.md.
//
// Reports a repr that, on a built instance, reaches a wait or takes a lock, unless the lock is the
// instance's own and reentrant, or the path has polled and found that there is nothing to wait for.
#include <algorithm>

#include "rules/effects.h"

namespace reprlint::rules {
namespace {

// A shared, reentrant lock that is taken far from the repr guards a library's own cache. But not in
// the wrapper of `@synchronized def size(self)`.
bool is_soon_free(const flow::Call& call, const flow::Machine& machine) {
  constexpr int kNear = 2;  // the repr, or a helper that it calls
  const flow::Frame& frame = *call.mark.frame;
  const bool wraps_own_method =
      frame.enclosing != nullptr && frame.arguments[0] == flow::Value(machine.subject);
  return call.receiver == catalog::Trait::kSharedLock && frame.depth > kNear && !wraps_own_method;
}

}  // namespace

bool is_ready(const Subject& subject, const flow::Call& call) {
  return std::ranges::any_of(call.confirmed, [&](std::string_view name) {
    return assumes(subject, catalog::Assumption::kPolledIsReady, name);
  });
}

std::optional<Effect> find_wait(const Subject& subject, const flow::Walk& walk) {
  std::optional<Effect> worst;
  for (const flow::Call& call : walk.events.calls) {
    if (call.effect != catalog::Effect::kBlocks) continue;
    if (is_ready(subject, call) || is_soon_free(call, *walk.machine)) continue;
    keep_worst(worst, Effect{.does = std::string(call.does),
                             .mark = call.mark,
                             .is_loading = call.receiver != catalog::Trait::kNone,
                             .is_minor = call.is_minor});
  }
  return worst;
}

std::optional<Verdict> repr_blocks(const Subject& subject) {
  const std::optional<Effect> wait = find_wait(subject, subject.facts->repr);
  if (!wait) return std::nullopt;
  return Verdict{
      .message = "repr() " + wait->does,
      .suggestion = "Read the fields without waiting, or give each instance a reentrant lock.",
      .trail = wait->mark.trail(),
      .entry = list::Entry{.unless_guarded = true},
      .is_minor = wait->is_minor};
}

}  // namespace reprlint::rules
