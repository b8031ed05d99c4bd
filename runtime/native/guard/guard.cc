#include "runtime/native/guard/guard.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/hook.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/natives.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/guard/watchdog.h"
#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

// More than any of the interpreter's own reprs takes for one level of nesting.
constexpr std::uintptr_t kStackPerLevel = 512;

// A guard inside another carries on from its depth and its count, or a repr that calls `safe_repr`
// could recurse without limit.
void carry_on(const Progress& outer, Progress& inner) {
  inner.nested_calls = outer.calls + outer.nested_calls;
  inner.depth = outer.depth + 1;
}

// A program may raise its recursion limit far above what the C stack holds, and be right to, as
// long as nobody takes the repr of its deepest values. Returns the levels taken away.
int fit_recursion_to_stack(PyThreadState* thread, std::uintptr_t stack) {
  int* left = compat::native_levels_left(thread);
  const std::uintptr_t levels = stack / kStackPerLevel;
  if (left == nullptr || std::cmp_less_equal(*left, levels)) return 0;
  return std::exchange(*left, static_cast<int>(levels)) - static_cast<int>(levels);
}

PyObject* run_task(const Task& task, PyThreadState* thread, std::uintptr_t stack) {
  const int withheld = fit_recursion_to_stack(thread, stack);
  // A trace function that ran inside the guard could be cut, and would then be uninstalled.
  compat::suspend_tracing(thread);
  PyObject* result = call_python([&task] { return task.function(task.subject, task.argument); });
  compat::resume_tracing(thread);
  if (withheld != 0) *compat::native_levels_left(thread) += withheld;
  return result;
}

[[gnu::always_inline]] inline void finish(Watch& watch, Watch* outer) {
  if (outer != nullptr) {
    outer->progress.nested_calls =
        watch.progress.calls + watch.progress.nested_calls - outer->progress.calls;
  }
  if (watch.progress.is_timed) watchdog::stop_timing(watch);
  if (watch.hooked) hook::release(watch.thread->interp);
  watches().close(watch);
  if (watch.changes.is_empty()) return;
  if (outer != nullptr && !watch.changes.is_untouched()) outer->changes.lose_track();
  watch.changes.clear();
}

// Whatever a repr returns after swallowing a cut is not its real text, so the value is dropped.
[[gnu::noinline]] Attempt finish_in_trouble(Watch& watch, Watch* outer, Ref value) {
  Ref error(compat::take_error());
  watchdog::withdraw(watch);
  watchdog::note_arrival(watch);
  Incident incident = watch.take_incident();
  if (incident.excused && watch.changes.is_unchanged(*incident.excused)) {
    watch.changes.put_back(*incident.excused);
  }
  if (!incident.interrupt && error && belongs_to_program(error.get())) incident.interrupt = error;
  if (!incident.ran_on && !incident.stopped && !error) incident.ran_on = {watch.progress.overrun};
  if (incident.interrupt && outer != nullptr && !outer->incident().interrupt) {
    outer->incident().interrupt = incident.interrupt;
  }
  const std::int64_t calls = watch.progress.calls;
  finish(watch, outer);
  if (incident.interrupt) throw Interrupt{std::move(incident.interrupt)};

  if (!value && !error && !incident.stopped) incident.stopped = {Reason::kError};
  if (incident.stopped) value = error = Ref();
  if (value && !incident.ran_on) return {std::move(value), nullptr, calls};
  return {std::move(value),
          std::make_unique<Trouble>(
              Trouble{std::move(error), std::move(incident.stopped), std::move(incident.ran_on),
                      std::move(incident.missing_attribute), incident.forced_at.has_value()}),
          calls};
}

}  // namespace

Attempt run_guarded(const Task& task, PyThreadState* thread) {
  static const int* const collecting = compat::collecting_flag(thread->interp);
  Watch* outer = watches().find(thread);
  if (outer != nullptr && outer->is_exempt()) outer = nullptr;
  const std::uintptr_t floor = stack_floor();
  const std::uintptr_t stack = stack_left(floor);
  if (stack == 0 || (outer != nullptr && outer->progress.depth >= settings.max_depth)) {
    return stopped_by({Reason::kRecursion});
  }
  natives::cover_new_modules();

  Watch& watch = watches().open();
  watch.thread = thread;
  watch.base = watch.innermost = compat::running_frame(thread);
  watch.task = task;
  watch.stack_floor = floor;
  watch.collecting = *collecting == 0 ? collecting : nullptr;
  watch.hooked = !settings.list_only;
  watch.progress = {};
  if (outer != nullptr) carry_on(outer->progress, watch.progress);
  if (watch.hooked) hook::acquire(thread->interp);

  Ref value(run_task(task, thread, stack));
  if (!value || watch.progress.has_incident)
    return finish_in_trouble(watch, outer, std::move(value));
  const std::int64_t calls = watch.progress.calls;
  finish(watch, outer);
  return {std::move(value), nullptr, calls};
}

bool wait_for_other_threads(os::Duration patience) {
  const PyThreadState* thread = PyThreadState_Get();
  const auto is_elsewhere = [thread](const auto& watch) { return watch->thread != thread; };
  for (const os::Duration end = os::precise_time() + patience;
       std::ranges::any_of(watches().all(), is_elsewhere);) {
    if (os::precise_time() > end) return false;
    nap_without_gil(std::chrono::milliseconds(1));
  }
  return true;
}

void reset_guard_after_fork() {
  PyThreadState* thread = PyThreadState_Get();
  hook::abandon(thread->interp, watches().keep_only(thread));
  watchdog::reset_after_fork();
}

}  // namespace reprlint::native
