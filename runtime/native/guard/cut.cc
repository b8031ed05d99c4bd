#include "runtime/native/guard/cut.h"

#include <algorithm>
#include <cstdint>

#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

constexpr std::int64_t kNestedBudgets = 8;  // guards inside one another share this many budgets
constexpr std::int64_t kPatience = 8;       // we wait this fraction of a budget for the best place
constexpr std::int64_t kFurtherCalls = 20'000;
constexpr std::int64_t kFurtherDepth = 50;
constexpr int kFewestSlowSteps = 4;

// A generator's frame lies inside the generator object.
bool is_foreign_generator(const Watch& watch, const Frame* frame) {
  if (!compat::is_resumed_generator(frame)) return false;
  return std::ranges::none_of(watch.generators, [frame](const void* generator) {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(frame) - reinterpret_cast<std::uintptr_t>(generator);
    return offset <= static_cast<std::uintptr_t>(PyGen_Type.tp_basicsize);
  });
}

bool is_weakref_callback(const Frame* frame) {
  for (const int index : {0, 1}) {
    PyObject* argument = argument_of(frame, index);
    if (argument != nullptr && PyWeakref_CheckRef(argument) &&
        compat::weak_target(argument) == Py_None) {
      return true;
    }
  }
  return false;
}

// Code that restores state or holds the program's own: never to be cut while there is a choice.
bool is_delicate(const Watch& watch, const Frame* frame) {
  return record_of(frame).role == Role::kContext || is_foreign_generator(watch, frame) ||
         is_weakref_callback(frame);
}

template <typename Test>
bool any_caller(const Watch& watch, Test test) {
  return any_frame(compat::running_frame(watch.thread), watch.base, test);
}

// Whether `multiple` further budgets have been spent since the overrun.
bool has_spent_further(const Progress& progress, std::int64_t multiple) {
  // A recursion is not about to finish, and each call that it unwinds is dear.
  const std::int64_t calls = kFurtherCalls / (progress.overrun == Reason::kRecursion ? 10 : 1);
  return progress.calls - progress.calls_at_overrun > multiple * calls ||
         progress.depth > settings.max_depth + (multiple * kFurtherDepth) ||
         progress.time_used / (multiple + 1) > std::max(settings.max_time, Settings().max_time);
}

}  // namespace

void count_call(Watch& watch) {
  Progress& progress = watch.progress;
  if (++progress.calls > 1) {
    // One long step may be the machine's doing, or another thread's, so each counts only so far.
    const os::Duration now = os::coarse_time();
    if (progress.calls > 2) {
      progress.time_used +=
          std::min(now - progress.last_call_at, settings.max_time / kFewestSlowSteps);
    }
    progress.last_call_at = now;
  }
  if (progress.overrun != Reason::kNone) return;
  if (progress.depth >= settings.max_depth) {
    progress.overrun = Reason::kRecursion;
  } else if (progress.calls > watch.max_calls ||
             progress.nested_calls > kNestedBudgets * watch.max_calls) {
    progress.overrun = Reason::kBudget;
  } else if (progress.time_used > settings.max_time) {
    progress.overrun = Reason::kSlow;
  }
  progress.calls_at_overrun = progress.calls;
}

bool should_cut(const Watch& watch, Frame* frame, Role role) {
  const Progress& progress = watch.progress;
  const auto delicate = [&watch](const Frame* at) { return is_delicate(watch, at); };
  if (has_spent_further(progress, 2)) return true;
  if (has_spent_further(progress, 1)) return !delicate(frame) && !any_caller(watch, delicate);
  if (watch.stopped || delicate(frame)) return false;

  const bool best_place = role == Role::kFormatter || role == Role::kGetattr;
  const bool out_of_patience =
      progress.overrun == Reason::kSlow ||
      progress.calls - progress.calls_at_overrun >= watch.max_calls / kPatience ||
      progress.depth >= settings.max_depth + (settings.max_depth / kPatience);
  if (!best_place && !out_of_patience) return false;
  return can_unwind(watch);
}

// A cut would skip the rest of a `finally` block, or be kept by a handler as a task's result.
bool can_unwind(const Watch& watch) {
  return !any_caller(watch, [&watch](Frame* caller) {
    return is_delicate(watch, caller) || body_of(caller).catches_all || is_in_handler(caller);
  });
}

}  // namespace reprlint::native
