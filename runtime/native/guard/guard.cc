#include "runtime/native/guard/guard.h"

#include <utility>

#include "runtime/native/guard/hook.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/quiet.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

constinit PyObject* cut_type = nullptr;

// A guard inside another carries on from its depth and its count, or a repr that calls `safe_repr`
// could recurse without limit.
Progress progress_inside(const Watch* outer) {
  if (outer == nullptr) return {};
  const Progress& so_far = outer->progress;
  return {.nested_calls = so_far.calls + so_far.nested_calls, .depth = so_far.depth + 1};
}

PyObject* run_task(const Task& task, PyThreadState* thread) {
  // A trace function that ran inside the guard could be cut, and would then be uninstalled.
  PyThreadState_EnterTracing(thread);
  PyObject* result = call_python([&task] { return task.function(task.subject, task.argument); });
  PyThreadState_LeaveTracing(thread);
  return result;
}

}  // namespace

bool prepare_guard() {
  cut_type = PyErr_NewExceptionWithDoc("reprlint._native.Cut", "Ends a repr that must not go on.",
                                       PyExc_BaseException, nullptr);
  return cut_type != nullptr && Quiet::prepare();
}

PyObject* cut_exception() { return cut_type; }

Attempt run_guarded(const Task& task) {
  Attempt attempt;
  PyThreadState* thread = PyThreadState_Get();
  Watch* outer = watches().find(thread);
  if (outer != nullptr && outer->progress.exempt_frames > 0) outer = nullptr;
  if (outer != nullptr && outer->progress.depth >= settings.max_depth) {
    attempt.stopped = {Reason::kRecursion};
    return attempt;
  }

  const Quiet quiet;
  const bool hooked = !settings.list_only;
  Watch& watch = watches().open();
  watch.thread = thread;
  watch.base = watch.innermost = compat::running_frame(thread);
  watch.subject = task.subject;
  watch.max_calls = settings.max_calls * task.budget_scale;
  watch.hooked = hooked;
  watch.progress = progress_inside(outer);
  if (hooked) hook::acquire(thread->interp);

  Ref value(run_task(task, thread));

  Ref error;
  Ref interrupt = std::move(watch.interrupt);
  if (!value) {
    const bool interrupted = !interrupt && is_interrupt_pending();
    (interrupted ? interrupt : error) = Ref(compat::take_error());
  }
  if (watch.stopped) {
    attempt.stopped = std::exchange(watch.stopped, {});
    attempt.missing_attribute = std::exchange(watch.missing_attribute, {});
  }
  attempt.ran_exempt_code = watch.progress.ran_exempt_code;
  if (outer != nullptr) {
    outer->progress.nested_calls =
        watch.progress.calls + watch.progress.nested_calls - outer->progress.calls;
    outer->progress.ran_exempt_code |= attempt.ran_exempt_code;
    if (interrupt && !outer->interrupt) outer->interrupt = interrupt;
  }
  watch.generators.clear();
  watches().close(watch);
  if (hooked && !hook::release(thread->interp)) interrupt = Ref(compat::take_error());

  if (interrupt) throw Interrupt{std::move(interrupt)};
  // Whatever a repr returns after swallowing a cut is not its real text.
  if (attempt.stopped) return attempt;
  if (!value && !error) attempt.stopped = {Reason::kError};
  attempt.value = std::move(value);
  attempt.error = std::move(error);
  return attempt;
}

void reset_guard_after_fork() {
  PyThreadState* thread = PyThreadState_Get();
  hook::abandon(thread->interp, watches().keep_only(thread));
}

}  // namespace reprlint::native
