#include "runtime/native/render/foreign.h"

#include <utility>

#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

// Calling `__repr__` itself, where it is known, saves the lookup that `repr()` would repeat.
PyObject* call_repr(PyObject* object, PyObject* function) {
  if (function == nullptr) return PyObject_Repr(object);
  PyObject* text = as_function(function)->vectorcall(function, &object, 1, nullptr);
  if (text == nullptr || PyUnicode_Check(text)) return text;
  Py_DECREF(text);
  return PyErr_Format(PyExc_TypeError, "__repr__ returned non-string");
}

PyObject* call_formatter(PyObject* object, PyObject* formatter) {
  return PyObject_CallOneArg(formatter, object);
}

Attempt backing_off(Reason cause) { return stopped_by({cause, "backing off"}); }

Reason cut_in(const Failure& failure) {
  const Reason reason =
      failure.error ? why_of_error(failure.error.get()).reason : failure.stopped.reason;
  const bool is_cut =
      reason == Reason::kRecursion || reason == Reason::kBudget || reason == Reason::kSlow;
  return is_cut ? reason : Reason::kNone;
}

[[gnu::noinline]] void learn_from(const Attempt& attempt, const Cost& cost, PyObject* object,
                                  TypeRecord& record) {
  const Failure* failure = attempt.failure.get();
  journal::Lesson lesson{object};
  lesson.reason = record.history.record(object, attempt.ran_exempt_code ? Cost() : cost,
                                        failure != nullptr ? cut_in(*failure) : Reason::kNone);
  if (failure != nullptr) {
    if (failure->stopped.reason == Reason::kBarrier) lesson.reason = Reason::kBarrier;
    lesson.barrier = failure->stopped.detail;
    lesson.missing_attribute = failure->missing_attribute;
  }
  if (lesson.reason != Reason::kNone) journal::learn(record, lesson);
}

[[gnu::noinline]] Attempt run_timed(const Task& task, TypeRecord& record, bool is_item,
                                    PyThreadState* thread) {
  if (const Reason cause = record.history.take_skip(task.subject, is_item);
      cause != Reason::kNone) {
    return backing_off(cause);
  }
  journal::about_to_run(record);
  const Stopwatch stopwatch = record.history.start_timing();
  Attempt attempt = run_guarded(task, thread);
  const Cost cost = stopwatch.stop();
  if (attempt.failure) attempt.failure->spent = cost.elapsed;
  learn_from(attempt, cost, task.subject, record);
  return attempt;
}

}  // namespace

Why why_of_error(PyObject* error) {
  if (PyErr_GivenExceptionMatches(error, PyExc_RecursionError) != 0) return {Reason::kRecursion};
  constexpr size_t kLongestName = 100;
  return {Reason::kError, std::string(last_part(Py_TYPE(error)->tp_name).substr(0, kLongestName))};
}

Attempt foreign_repr(PyObject* object, TypeRecord& record, bool is_item, std::int64_t budget_scale,
                     PyThreadState* thread) {
  // Evaluating a condition may have run code that changed the class. Without a GIL, any
  // thread may.
  const bool unchanged = record.version == Py_TYPE(object)->tp_version_tag && record.version != 0;
  PyObject* function = unchanged && !compat::kFreeThreaded ? record.python_repr : nullptr;
  if (!record.history.is_calm()) {
    return run_timed({call_repr, object, function, budget_scale}, record, is_item, thread);
  }
  journal::about_to_run(record);
  Attempt attempt = run_guarded({call_repr, object, function, budget_scale}, thread);
  if (attempt.failure && (attempt.failure->stopped || cut_in(*attempt.failure) != Reason::kNone)) {
    learn_from(attempt, Cost(), object, record);
  }
  record.history.note_untimed_run();
  return attempt;
}

Attempt foreign_format(PyObject* formatter, PyObject* object, TypeRecord& record,
                       std::int64_t budget_scale) {
  if (const Reason cause = record.history.take_skip(object, /*is_item=*/false);
      cause != Reason::kNone) {
    return backing_off(cause);
  }
  journal::about_to_run(record);
  Attempt attempt = run_guarded({call_formatter, object, formatter, budget_scale});
  // A container is not to blame for what it holds.
  if (attempt.failure && attempt.failure->stopped && record.layout.shape == Shape::kForeign) {
    learn_from(attempt, Cost(), object, record);
  }
  return attempt;
}

}  // namespace reprlint::native
