#include "runtime/native/render/foreign.h"

#include <utility>

#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

// Calling the function itself saves the lookup that `repr()` would repeat.
PyObject* call_function(PyObject* object, PyObject* function) {
  return PyVectorcall_Function(function)(function, &object, 1, nullptr);
}

PyObject* call_repr(PyObject* object, PyObject* /*unused*/) { return PyObject_Repr(object); }

PyObject* call_formatter(PyObject* object, PyObject* formatter) {
  return PyObject_CallOneArg(formatter, object);
}

Why backing_off(const TypeRecord& record) { return {record.history.cause(), "backing off"}; }

Reason cut_in(const Attempt& attempt) {
  const Reason reason = attempt.stopped.reason;
  if (reason == Reason::kRecursion || reason == Reason::kBudget || reason == Reason::kSlow) {
    return reason;
  }
  const bool recursed =
      attempt.error && PyErr_GivenExceptionMatches(attempt.error.get(), PyExc_RecursionError) != 0;
  return recursed ? Reason::kRecursion : Reason::kNone;
}

void learn_from(const Attempt& attempt, const Cost& cost, PyObject* object, TypeRecord& record) {
  Reason reason = record.history.record(object, attempt.ran_exempt_code ? Cost() : cost,
                                        attempt.value ? Reason::kNone : cut_in(attempt));
  if (attempt.stopped.reason == Reason::kBarrier) reason = Reason::kBarrier;
  if (reason == Reason::kNone) return;
  journal::learn(record, {object, reason, attempt.stopped.detail, attempt.missing_attribute});
}

}  // namespace

Why why_of_error(PyObject* error) {
  if (PyErr_GivenExceptionMatches(error, PyExc_RecursionError) != 0) return {Reason::kRecursion};
  constexpr size_t kLongestName = 100;
  return {Reason::kError, std::string(last_part(Py_TYPE(error)->tp_name).substr(0, kLongestName))};
}

Rendering foreign_repr(PyObject* object, TypeRecord& record, std::int64_t budget_scale) {
  if (record.history.skips(object)) return {.why = backing_off(record)};
  journal::about_to_run(record);
  // Evaluating a condition may have run code that changed the class.
  const bool unchanged = record.version == Py_TYPE(object)->tp_version_tag;
  const Ref function = Ref::borrow(unchanged ? record.python_repr : nullptr);

  const Stopwatch stopwatch(record.history.wants_precise_time());
  Attempt attempt =
      run_guarded({function ? call_function : call_repr, object, function.get(), budget_scale});
  const Cost cost = stopwatch.stop();
  learn_from(attempt, cost, object, record);

  if (attempt.value && PyUnicode_Check(attempt.value.get())) return {std::move(attempt.value)};
  Why why = std::move(attempt.stopped);
  if (attempt.error) why = why_of_error(attempt.error.get());
  if (!why) why = {Reason::kError, "TypeError"};
  return {.why = std::move(why), .spent = cost.elapsed};
}

Attempt foreign_format(PyObject* formatter, PyObject* object, TypeRecord& record,
                       std::int64_t budget_scale) {
  if (record.history.skips(object)) return {.stopped = backing_off(record)};
  journal::about_to_run(record);
  Attempt attempt = run_guarded({call_formatter, object, formatter, budget_scale});
  // A container is not to blame for what it holds.
  if (attempt.stopped && record.layout.shape == Shape::kForeign) {
    learn_from(attempt, Cost(), object, record);
  }
  return attempt;
}

}  // namespace reprlint::native
