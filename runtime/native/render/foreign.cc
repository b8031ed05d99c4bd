#include "runtime/native/render/foreign.h"

#include <algorithm>

#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/render/facts.h"
#include "runtime/native/render/look.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

// Calling `__repr__` itself, where it is known, saves the lookup that `repr()` would repeat.
PyObject* call_repr(PyObject* object, PyObject* function) {
  if (function == nullptr) return checked_repr(object);
  PyObject* text = as_function(function)->vectorcall(function, &object, 1, nullptr);
  if (text == nullptr || PyUnicode_Check(text)) return text;
  Py_DECREF(text);
  return PyErr_Format(PyExc_TypeError, "__repr__ returned non-string");
}

PyObject* call_formatter(PyObject* object, PyObject* formatter) {
  return checked_call(formatter, object);
}

// A value is large if it has many elements, or enough of them that its like ran over the length.
bool is_large(std::int64_t size, const TypeRecord& record) {
  return size > settings.large_len ||
         (size > settings.max_items && size >= record.history.too_long);
}

Why fault_in(const Attempt& attempt) {
  if (!attempt.trouble) return {};
  return attempt.trouble->error ? why_of_error(attempt.trouble->error.get())
                                : attempt.trouble->stopped;
}

bool lacks_attribute(const Attempt& attempt) {
  return attempt.trouble && attempt.trouble->error &&
         PyErr_GivenExceptionMatches(attempt.trouble->error.get(), PyExc_AttributeError) != 0;
}

[[gnu::noinline]] void learn_from(const Attempt& attempt, PyObject* object, TypeRecord& record) {
  const Why why = fault_in(attempt);
  if (is_overrun(why.reason) || why.reason == Reason::kBarrier) {
    journal::learn(record, {object, why, attempt.trouble->missing_attribute});
  }
}

// Runs the repr with the budget that its place and its type's history call for.
Attempt within_budget(Task task, TypeRecord& record, bool is_in_library, PyThreadState* thread) {
  History& history = record.history;
  const bool is_small = is_in_library || history.full_budget.skips();
  if (is_small) task.budget.steps = small_budget().steps;
  journal::about_to_run(record);
  const bool is_timed = history.wants_timing() || journal::is_tallying();
  const os::Duration start = is_timed ? os::coarse_time() : os::Duration();
  const bool may_be_slow = history.may_be_slow();
  const os::Duration worked = may_be_slow ? os::thread_time() : os::Duration();
  Attempt attempt = run_guarded(task, thread);
  const os::Duration time = is_timed ? os::coarse_time() - start : os::Duration();
  // One that took no checked step may have waited of its own accord.
  const os::Duration work = may_be_slow && attempt.steps > 0 ? os::thread_time() - worked : time;
  if (history.note_run(time, work, attempt.steps, settings.total_time)) {
    journal::learn(record, {task.subject, {Reason::kSlow, "in all"}});
  }

  const Reason reason = attempt.trouble ? attempt.trouble->stopped.reason : Reason::kNone;
  const bool overran = reason == Reason::kBudget || reason == Reason::kSlow;
  if (is_in_library) history.small_budget.note(overran);
  if (is_small && reason == Reason::kBudget) {
    attempt.trouble->stopped = is_in_library ? Why{Reason::kSummary} : Why{reason, "backing off"};
    return attempt;
  }
  // A value that the small budget would have shown says nothing of the others.
  if (!is_small && (overran || attempt.steps > small_budget().steps))
    history.full_budget.note(overran);
  return attempt;
}

// A value that runs out of its share of a report's budget says nothing of its type.
[[gnu::noinline]] Attempt within_share(Task task, TypeRecord& record, Look& look) {
  look.limit(task.budget);
  journal::about_to_run(record);
  Attempt attempt = run_guarded(task);
  look.spend(attempt.steps);
  const bool is_at_fault = attempt.trouble && attempt.trouble->stopped.reason != Reason::kBudget;
  if (is_at_fault && record.layout.shape <= Shape::kGenerated) {
    learn_from(attempt, task.subject, record);
  }
  return attempt;
}

}  // namespace

[[gnu::noinline]] Why why_of_error(PyObject* error) {
  if (PyErr_GivenExceptionMatches(error, PyExc_RecursionError) != 0) return {Reason::kRecursion};
  constexpr size_t kLongestError = 100;
  return {Reason::kError, std::string(last_part(Py_TYPE(error)->tp_name).substr(0, kLongestError))};
}

Attempt foreign_repr(PyObject* object, TypeRecord& record, const Style& style,
                     PyThreadState* thread) {
  History& history = record.history;
  if (is_tracing_birth_of(object, thread)) return stopped_by({Reason::kUnbuilt});
  if (style.look != nullptr && style.look->is_unbuilt(object))
    return stopped_by({Reason::kUnbuilt});
  if (history.slowness.skips()) return stopped_by({Reason::kSlow, "backing off"});
  const bool is_in_library = style.is_in_library;
  if (is_in_library && history.small_budget.skips()) return stopped_by({Reason::kSummary});
  const bool has_size = style.summarises && record.summary != nullptr && record.summary->has_size();
  const std::int64_t size = has_size ? size_of(object, record).value_or(0) : 0;
  if (has_size && is_large(size, record)) return stopped_by({Reason::kSummary, "", "large_len"});
  if (record.summary != nullptr && !is_at_hand(object, record))
    return stopped_by({Reason::kSummary, "", "device"});

  // Evaluating a condition may have run code that changed the class. Without a GIL, any
  // thread may.
  const bool unchanged = record.version == Py_TYPE(object)->tp_version_tag && record.version != 0;
  PyObject* function = unchanged && !compat::kFreeThreaded ? record.python_repr : nullptr;
  Task task{call_repr, object, function, full_budget(style.budget_scale)};
  // What is longer would be cut anyway, and the writer can shorten this type's fields itself.
  const bool can_shorten = record.layout.shape == Shape::kGenerated;
  if (can_shorten) task.budget.longest_text = kForeignAllowance * style.length;
  if (style.look != nullptr && style.look->steps_left)
    return within_share(task, record, *style.look);
  Attempt attempt = within_budget(task, record, is_in_library, thread);
  if (lacks_attribute(attempt) && is_being_built(object, thread))
    return stopped_by({Reason::kUnbuilt});
  if (attempt.trouble && !(can_shorten && attempt.trouble->stopped.reason == Reason::kBudget)) {
    learn_from(attempt, object, record);
  }
  if (size > settings.max_items && attempt.value &&
      PyUnicode_GET_LENGTH(attempt.value.get()) > settings.max_length) {
    history.too_long = std::min(history.too_long, size);
    return stopped_by({Reason::kSummary, "", "large_len"});
  }
  return attempt;
}

Attempt foreign_format(PyObject* formatter, PyObject* object, TypeRecord& record,
                       const Style& style) {
  if (is_tracing_birth_of(object, PyThreadState_Get()) &&
      record.layout.shape <= Shape::kGenerated) {
    return stopped_by({Reason::kUnbuilt});
  }
  if (style.look != nullptr && style.look->is_unbuilt(object))
    return stopped_by({Reason::kUnbuilt});
  const Task task{call_formatter, object, formatter, full_budget(style.budget_scale)};
  if (style.look != nullptr && style.look->steps_left)
    return within_share(task, record, *style.look);
  journal::about_to_run(record);
  Attempt attempt = run_guarded(task);
  // A container is not to blame for what it holds.
  if (attempt.trouble && attempt.trouble->stopped && record.layout.shape <= Shape::kGenerated) {
    learn_from(attempt, object, record);
  }
  return attempt;
}

}  // namespace reprlint::native
