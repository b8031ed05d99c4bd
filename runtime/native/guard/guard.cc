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
void carry_on(const Progress& outer, Progress& inner) {
  inner.nested_calls = outer.calls + outer.nested_calls;
  inner.depth = outer.depth + 1;
}

PyObject* run_task(const Task& task, PyThreadState* thread) {
  // A trace function that ran inside the guard could be cut, and would then be uninstalled.
  compat::suspend_tracing(thread);
  PyObject* result = call_python([&task] { return task.function(task.subject, task.argument); });
  compat::resume_tracing(thread);
  return result;
}

// Closes the watch and lets go of the hook. False if a signal handler then raised.
[[gnu::always_inline]] inline bool finish(Watch& watch, Watch* outer) {
  if (outer != nullptr) {
    outer->progress.nested_calls =
        watch.progress.calls + watch.progress.nested_calls - outer->progress.calls;
    outer->progress.ran_exempt_code |= watch.progress.ran_exempt_code;
  }
  watch.generators.clear();
  watches().close(watch);
  return !watch.hooked || hook::release(watch.thread->interp);
}

// Whatever a repr returns after swallowing a cut is not its real text, so the value is dropped.
[[gnu::noinline]] Attempt finish_failed(Watch& watch, Watch* outer) {
  Ref interrupt = std::move(watch.interrupt);
  const bool interrupted = !interrupt && is_interrupt_pending();
  Failure failure{Ref(compat::take_error()), std::exchange(watch.stopped, {}),
                  std::exchange(watch.missing_attribute, {})};
  if (interrupted) interrupt = std::move(failure.error);
  if (interrupt && outer != nullptr && !outer->interrupt) outer->interrupt = interrupt;
  const bool ran_exempt_code = watch.progress.ran_exempt_code;
  if (!finish(watch, outer)) interrupt = Ref(compat::take_error());
  if (interrupt) throw Interrupt{std::move(interrupt)};

  if (failure.stopped) failure.error = Ref();
  if (!failure.stopped && !failure.error) failure.stopped = {Reason::kError};
  return {Ref(), std::make_unique<Failure>(std::move(failure)), ran_exempt_code};
}

}  // namespace

bool prepare_guard() {
  cut_type = PyErr_NewExceptionWithDoc("reprlint._native.Cut", "Ends a repr that must not go on.",
                                       PyExc_BaseException, nullptr);
  return cut_type != nullptr && Quiet::prepare();
}

PyObject* cut_exception() { return cut_type; }

Attempt run_guarded(const Task& task, PyThreadState* thread) {
  Watch* outer = watches().find(thread);
  if (outer != nullptr && outer->progress.exempt_frames > 0) outer = nullptr;
  if (outer != nullptr && outer->progress.depth >= settings.max_depth) {
    return stopped_by({Reason::kRecursion});
  }

  const Quiet quiet;
  Watch& watch = watches().open();
  watch.thread = thread;
  watch.base = watch.innermost = compat::running_frame(thread);
  watch.subject = task.subject;
  watch.expected = outer == nullptr ? task.argument : nullptr;
  watch.max_calls = settings.max_calls * task.budget_scale;
  watch.hooked = !settings.list_only;
  watch.progress = {};
  if (outer != nullptr) carry_on(outer->progress, watch.progress);
  if (watch.hooked) hook::acquire(thread->interp);

  Ref value(run_task(task, thread));
  if (!value || watch.stopped || watch.interrupt) return finish_failed(watch, outer);
  const bool ran_exempt_code = watch.progress.ran_exempt_code;
  if (!finish(watch, outer)) throw Interrupt{Ref(compat::take_error())};
  return {std::move(value), nullptr, ran_exempt_code};
}

void reset_guard_after_fork() {
  PyThreadState* thread = PyThreadState_Get();
  hook::abandon(thread->interp, watches().keep_only(thread));
}

}  // namespace reprlint::native
