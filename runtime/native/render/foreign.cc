#include "runtime/native/render/foreign.h"

#include <utility>

#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/render/facts.h"
#include "runtime/native/render/shared_texts.h"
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

// Returns whether the repr passed a budget.
[[gnu::noinline]] bool learn_from(const Trouble& trouble, PyObject* object, TypeRecord& record,
                                  bool is_rationed = false) {
  const Why why = trouble.error ? why_of_error(trouble.error.get()) : trouble.stopped;
  const bool overran = is_overrun(why.reason);
  if (!overran && why.reason != Reason::kBarrier) return false;
  // That is paid for out of the libraries' ration, and the user's own values are not to suffer.
  if (overran && !(is_rationed && why.reason == Reason::kBudget)) {
    record.history.strike(object, why.reason);
  }
  journal::learn(record, {object, why, trouble.missing_attribute});
  return overran;
}

// A value is large if it has many elements, or enough of them that its like ran over the length.
bool is_large(std::int64_t size, const TypeRecord& record) {
  return size > settings.large_len ||
         (size > settings.max_items && record.history.is_too_long(size));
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
  if (history.is_troubled()) {
    if (Why why = history.take_skip(object)) return stopped_by(std::move(why));
  }
  const bool is_rationed = style.summarises && is_tracing_library(thread);
  const bool can_afford = !is_rationed || history.can_afford();
  const bool is_reusable = is_rationed && record.never_changes;
  if (Ref text = is_reusable ? remembered_repr(object) : Ref()) return {std::move(text)};
  if (!can_afford) return stopped_by({Reason::kSummary});
  const bool has_size = style.summarises && record.summary != nullptr && record.summary->has_size();
  const std::int64_t size = has_size ? size_of(object, record).value_or(0) : 0;
  if (has_size && is_large(size, record)) return stopped_by({Reason::kSummary, "", "large_len"});

  // Evaluating a condition may have run code that changed the class. Without a GIL, any
  // thread may.
  const bool unchanged = record.version == Py_TYPE(object)->tp_version_tag && record.version != 0;
  PyObject* function = unchanged && !compat::kFreeThreaded ? record.python_repr : nullptr;
  journal::about_to_run(record);
  const bool is_timed = history.wants_timing() || journal::is_tallying();
  const os::Duration start = is_timed ? os::coarse_time() : os::Duration();
  Attempt attempt = run_guarded({call_repr, object, function, style.budget_scale}, thread);
  const Cost cost{attempt.calls, attempt.value ? PyUnicode_GET_LENGTH(attempt.value.get()) : 0,
                  is_timed ? os::coarse_time() - start : os::Duration()};

  if (is_rationed) history.pay(cost);
  if (is_reusable && !attempt.trouble && cost.length <= style.length)
    remember_repr(object, attempt.value);
  const bool overran = attempt.trouble && learn_from(*attempt.trouble, object, record, is_rationed);
  if (history.note_run(object, cost, overran))
    journal::learn(record, {object, {Reason::kSlow, "in all"}});
  if (size > settings.max_items && cost.length > style.length) {
    history.note_too_long(size);
    return stopped_by({Reason::kSummary, "", "large_len"});
  }
  return attempt;
}

Attempt foreign_format(PyObject* formatter, PyObject* object, TypeRecord& record,
                       const Style& style) {
  if (is_tracing_birth_of(object, PyThreadState_Get()) && record.layout.shape == Shape::kForeign) {
    return stopped_by({Reason::kUnbuilt});
  }
  if (Why why = record.history.take_skip(object)) return stopped_by(std::move(why));
  journal::about_to_run(record);
  Attempt attempt = run_guarded({call_formatter, object, formatter, style.budget_scale});
  // A container is not to blame for what it holds.
  const Trouble* trouble = attempt.trouble.get();
  if (trouble != nullptr && trouble->stopped && record.layout.shape == Shape::kForeign) {
    learn_from(*trouble, object, record);
  }
  return attempt;
}

}  // namespace reprlint::native
