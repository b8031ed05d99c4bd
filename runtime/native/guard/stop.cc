#include "runtime/native/guard/stop.h"

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

constexpr std::int64_t kCharactersInAStep = 128;
constexpr std::int64_t kNestedBudgets = 8;  // guards inside one another share this many
constexpr std::int64_t kStepsBetweenLooks = 32;

constinit PyObject* cut_type = nullptr;

// The attribute that the subject's `__getattr__` keeps being asked for, if that is the recursion.
std::string missing_attribute(const Watch& watch) {
  std::string missing;
  watch.any_caller([&](const Frame* frame) {
    PyObject* subject = watch.task.subject;
    const std::string_view function = view_of(compat::code_of(frame)->co_name);
    if (!function.starts_with("__getattr") || argument_of(frame, 0) != subject) return false;
    PyObject* name = argument_of(frame, 1);
    if (name != nullptr && PyUnicode_Check(name) && PyUnicode_IsIdentifier(name) == 1 &&
        !stored_attribute(subject, name)) {
      missing = utf8_of(name);
    }
    return true;
  });
  return missing;
}

// One long step may be the machine's doing, or another thread's, so each counts only so far.
bool is_out_of_time(Allowance& left) {
  constexpr int kFewestSlowSteps = 4;
  constexpr os::Duration kClockStep = std::chrono::milliseconds(10);
  const os::Duration now = os::coarse_time();
  const os::Duration before = std::exchange(left.last_seen_at, now);
  if (before == os::Duration()) return false;
  left.time -= std::min(now - before, std::max(settings.max_time / kFewestSlowSteps, kClockStep));
  return left.time < os::Duration();
}

}  // namespace

PyObject* cut_exception() { return cut_type; }

bool prepare_cut_exception() {
  cut_type = PyErr_NewExceptionWithDoc("reprlint._native.Cut", "Ends a repr that must not go on.",
                                       PyExc_GeneratorExit, nullptr);
  return cut_type != nullptr;
}

[[gnu::noinline]] void refuse(Why why) { throw Refusal{std::move(why)}; }

[[gnu::noinline]] void stop(Watch& watch, Why why) {
  watch.note_stop(std::move(why));
  PyErr_SetNone(cut_type);
}

Allowance full_allowance(const Task& task) {
  return {.calls = task.budget.calls,
          .steps = task.budget.steps,
          .shared_steps = std::max(task.budget.steps, full_budget().steps) * kNestedBudgets,
          .next_look = std::max<std::int64_t>(task.budget.steps - kStepsBetweenLooks, 0),
          .last_look = task.budget.steps,
          .longest_text = task.budget.longest_text,
          .depth = task.budget.depth,
          .time = settings.max_time};
}

[[gnu::noinline]] void review(Watch& watch) {
  Allowance& left = watch.left;
  left.shared_steps -= std::exchange(left.last_look, left.steps) - left.steps;
  left.next_look = std::max<std::int64_t>(left.steps - kStepsBetweenLooks, 0);
  if (left.steps < 0 || left.shared_steps < 0) refuse({Reason::kBudget});
  if (is_out_of_time(left)) refuse({Reason::kSlow});
}

void spend_on_text(Watch& watch, Py_ssize_t length) {
  if (length > watch.left.longest_text) refuse({Reason::kBudget});
  spend(watch, length / kCharactersInAStep);
}

void spend_on_call(Watch& watch, std::int64_t steps) {
  if (watch.left.depth <= 0 || stack_left(watch.stack_floor) == 0) {
    if (!watch.stopped) watch.missing_attribute = missing_attribute(watch);
    refuse({Reason::kRecursion});
  }
  if (--watch.left.calls < 0) refuse({Reason::kBudget});
  spend(watch, steps);
}

}  // namespace reprlint::native
