#include "runtime/native/guard/guard.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/evaluate.h"
#include "runtime/native/guard/hook.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

// More than any of the interpreter's own reprs takes for one level of nesting.
constexpr std::uintptr_t kStackPerLevel = 512;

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
  PyObject* result = call_python([&task] { return task.function(task.subject, task.argument); });
  if (withheld != 0) *compat::native_levels_left(thread) += withheld;
  return result;
}

// A guard inside another carries on from its depth and its steps, or a repr that calls `safe_repr`
// could recurse without limit.
void start(Watch& watch, const Watch* outer) {
  static const int* const collecting = compat::collecting_flag(watch.thread->interp);
  watch.base = watch.innermost = compat::running_frame(watch.thread);
  watch.hooked = !settings.list_only || (watch.task.is_always_checked && !compat::kFreeThreaded);
  watch.mode = Mode::kChecked;
  watch.calls_directly = false;
  watch.is_collecting = *collecting != 0;
  watch.left = full_allowance(watch.task);
  watch.overlay.start(outer != nullptr ? &outer->overlay : nullptr);
  if (outer != nullptr) {
    watch.left.depth = outer->left.depth - 1;
    watch.left.shared_steps = outer->left.shared_steps;
  }
  if (watch.hooked) hook::acquire(watch.thread->interp);
  // A trace function that ran inside the guard could be cut, and would then be uninstalled.
  compat::suspend_tracing(watch.thread);
}

// Returns what belongs to the program, if anything was raised that does.
Ref finish(Watch& watch, Watch* outer) {
  release_overlay(watch);
  watch.loans.give_back();
  compat::resume_tracing(watch.thread);
  if (outer != nullptr) outer->left.shared_steps = watch.left.shared_steps;
  if (watch.hooked) hook::release(watch.thread->interp);
  if (watch.stopped) watch.stopped = {};
  Ref interrupt = std::move(watch.interrupt);
  watches().close(watch);
  if (interrupt && outer != nullptr && !outer->interrupt) outer->interrupt = interrupt;
  return interrupt;
}

// Whatever a repr returns after swallowing a cut is not its real text, so the value is dropped.
[[gnu::noinline]] std::unique_ptr<Trouble> trouble_in(Watch& watch, Ref& value) {
  Ref error(compat::take_error());
  if (!watch.interrupt && error && belongs_to_program(error.get())) watch.interrupt = error;
  if (!watch.stopped && !error) watch.stopped = {Reason::kError};
  if (watch.stopped) value = error = Ref();
  return std::make_unique<Trouble>(
      Trouble{std::move(error), watch.stopped, std::exchange(watch.missing_attribute, {})});
}

// Returns `checked(watch)` under the guard, and `unchecked()` in list-only mode.
template <typename Checked, typename Unchecked>
PyObject* in_task(Checked checked, Unchecked unchecked) {
  Watch* watch = watches().find(PyThreadState_Get());
  if (watch == nullptr || !watch->hooked) return unchecked();
  return take_step(*watch, [&] { return checked(*watch); });
}

}  // namespace

Attempt run_guarded(const Task& task, PyThreadState* thread) {
  Watch* outer = watches().find(thread);
  if (outer != nullptr && outer->mode == Mode::kExempt) outer = nullptr;
  const std::uintptr_t floor = stack_floor();
  const std::uintptr_t stack = stack_left(floor);
  if (stack == 0 || (outer != nullptr && outer->left.depth <= 0)) {
    return stopped_by({Reason::kRecursion});
  }
  Watch& watch = watches().open();
  watch.thread = thread;
  watch.task = task;
  watch.stack_floor = floor;
  start(watch, outer);
  Attempt attempt{Ref(run_task(task, thread, stack))};
  attempt.steps = task.budget.steps - watch.left.steps;
  if (!attempt.value || watch.stopped) attempt.trouble = trouble_in(watch, attempt.value);
  if (Ref interrupt = finish(watch, outer)) throw Interrupt{std::move(interrupt)};
  return attempt;
}

PyObject* checked_call(PyObject* function, PyObject* argument) {
  return in_task([=](Watch& watch) { return call(watch, function, {argument}); },
                 [=] { return PyObject_CallOneArg(function, argument); });
}

PyObject* checked_attribute(PyObject* object, PyObject* name) {
  return in_task([=](Watch& watch) { return load_attribute(watch, object, name); },
                 [=] { return PyObject_GetAttr(object, name); });
}

PyObject* checked_repr(PyObject* object) {
  return in_task([=](Watch& watch) { return make_text(watch, object, names().repr); },
                 [=] { return PyObject_Repr(object); });
}

Py_ssize_t checked_length(PyObject* object) {
  const auto as_it_is = [object] { return Ref::borrow(object); };
  const Ref measured(in_task(
      [&](Watch& watch) {
        Ref twin = prepare(watch, Use::kPeeks, object);
        return twin ? twin : as_it_is();
      },
      [&] { return as_it_is().release(); }));
  return measured ? PyObject_Size(measured.get()) : -1;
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
}

}  // namespace reprlint::native
