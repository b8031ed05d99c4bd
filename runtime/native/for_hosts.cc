#include "runtime/native/for_hosts.h"

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/native/entry.h"
#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/render/facts.h"
#include "runtime/native/render/foreign.h"
#include "runtime/native/stats.h"

namespace reprlint::native {
namespace {

constinit PyObject* hidden_type = nullptr;
constinit PyObject* look_variable = nullptr;

PyObject* raise_hidden(const std::string& text, const Why& why) {
  const Ref message(to_str(text));
  const Ref hidden(message ? PyObject_CallOneArg(hidden_type, message.get()) : nullptr);
  const auto set = [&hidden](const char* name, std::string_view words) {
    const Ref value(to_str(words));
    return value && PyObject_SetAttrString(hidden.get(), name, value.get()) == 0;
  };
  if (hidden && set("reason", word_for(why.reason)) && set("detail", why.detail)) {
    PyErr_SetObject(hidden_type, hidden.get());
  }
  return nullptr;
}

// The attempt's value, or null with its own exception set. `hide` deals with one that was stopped.
template <typename Hide>
PyObject* outcome_of(Attempt attempt, Hide hide) {
  if (attempt.value) return attempt.value.release();
  if (!attempt.trouble->error) return hide(attempt.trouble->stopped);
  compat::restore_error(attempt.trouble->error.release());
  return nullptr;
}

PyObject* guarded(PyObject* /*module*/, PyObject* arguments) {
  PyObject* formatter = nullptr;
  PyObject* object = nullptr;
  if (PyArg_ParseTuple(arguments, "OO", &formatter, &object) == 0) return nullptr;
  return enter([=] {
    journal::say_notices();
    ++stats.calls;
    HostStyle host;
    TypeRecord& record = record_of(Py_TYPE(object));
    const Pin pin(record);
    const auto hide = [&](const Why& why) {
      ++stats.placeholders;
      journal::hid(record, why);
      return raise_hidden(describe(object, record, why), why);
    };
    if (const Why why = record.listed ? listed_why(object, record) : Why()) return hide(why);
    return outcome_of(foreign_format(formatter, object, record, host.style()), hide);
  });
}

// `self.cache.update(...); return self.cache` must give the cache as the call has left it.
PyObject* call_and_keep_changes(PyObject* function, PyObject* argument) {
  Ref result(checked_call(function, argument));
  Watch* watch = watches().find(PyThreadState_Get());
  if (!result || watch == nullptr || watch->overlay.is_empty()) return result.release();
  return take_step(*watch, [&] {
    Ref twin = prepare(*watch, Use::kReads, result.get());
    return twin ? twin : result;
  });
}

PyObject* probe(PyObject* /*module*/, PyObject* arguments) {
  PyObject* function = nullptr;
  PyObject* object = nullptr;
  if (PyArg_ParseTuple(arguments, "OO", &function, &object) == 0) return nullptr;
  return enter([=] {
    HostStyle host;
    Look* look = host.style().look;
    const auto hide = [](const Why& why) { return raise_hidden("", why); };
    if (is_tracing_birth_of(object, PyThreadState_Get()) ||
        (look != nullptr && look->is_unbuilt(object))) {
      return hide({Reason::kUnbuilt});
    }
    Task task{call_and_keep_changes, function, object, full_budget(host.style().budget_scale)};
    if (look != nullptr) look->limit(task.budget);
    Attempt attempt = run_guarded(task);
    if (look != nullptr) look->spend(attempt.steps);
    return outcome_of(std::move(attempt), hide);
  });
}

PyObject* make_placeholder(PyObject* /*module*/, PyObject* arguments) {
  PyObject* object = nullptr;
  const char* word = nullptr;
  const char* detail = "";
  if (PyArg_ParseTuple(arguments, "Os|s", &object, &word, &detail) == 0) return nullptr;
  const Reason reason = reason_named(word);
  if (reason == Reason::kNone) return PyErr_Format(PyExc_ValueError, "'%s' is not a reason", word);
  return enter([=] {
    TypeRecord& record = record_of(Py_TYPE(object));
    const Pin pin(record);
    return to_str(describe(object, record, {reason, detail}));
  });
}

PyObject* wait_for_reprs(PyObject* /*module*/, PyObject* seconds) {
  const double patience = PyFloat_AsDouble(seconds);
  if (PyErr_Occurred() != nullptr) return nullptr;
  return enter([patience] {
    return PyBool_FromLong(wait_for_other_threads(duration_of(patience)) ? 1 : 0);
  });
}

bool is_hidden_by_list(PyObject* object) {
  TypeRecord& record = record_of(Py_TYPE(object));
  return record.listed && listed_why(object, record);
}

bool is_withheld(PyObject* object) { return is_listed_for(Harm::kHangs, object); }

bool is_sealed(PyObject* object) { return is_listed_for(Harm::kCrashes, object); }

template <bool (*Test)(PyObject*)>
PyObject* answer_of(PyObject* /*module*/, PyObject* object) {
  return enter([object] { return PyBool_FromLong(Test(object) ? 1 : 0); });
}

constinit PyMethodDef host_methods[] = {
    {"guarded", guarded, METH_VARARGS, nullptr},
    {"probe", probe, METH_VARARGS, nullptr},
    {"placeholder", make_placeholder, METH_VARARGS, nullptr},
    {"hides", answer_of<is_hidden_by_list>, METH_O, nullptr},
    {"may_probe", answer_of<may_probe>, METH_O, nullptr},
    {"seals", answer_of<is_sealed>, METH_O, nullptr},
    {"withholds", answer_of<is_withheld>, METH_O, nullptr},
    {"wait_for_reprs", wait_for_reprs, METH_O, nullptr},
    {},
};

}  // namespace

bool add_host_functions(PyObject* module) {
  if (hidden_type == nullptr) {
    hidden_type = PyErr_NewExceptionWithDoc("reprlint._native.Hidden",
                                            "A value is hidden; this reads as its placeholder.",
                                            nullptr, nullptr);
  }
  if (hidden_type != nullptr && look_variable == nullptr) {
    look_variable = PyContextVar_New("reprlint.look", Py_None);
  }
  return look_variable != nullptr && PyModule_AddFunctions(module, host_methods) == 0 &&
         PyModule_AddObjectRef(module, "Hidden", hidden_type) == 0 &&
         PyModule_AddObjectRef(module, "LOOK", look_variable) == 0;
}

HostStyle::HostStyle() {
  PyObject* held = nullptr;
  if (PyContextVar_Get(look_variable, nullptr, &held) != 0) PyErr_Clear();
  held_ = Ref(held);
  if (held == nullptr || !PyTuple_Check(held) || PyTuple_GET_SIZE(held) < 2) return;
  PyObject* steps = PyTuple_GET_ITEM(held, 0);
  look_.unbuilt = PyTuple_GET_ITEM(held, 1);
  if (!PyTuple_Check(look_.unbuilt)) return;
  style_.look = &look_;
  if (!PyMemoryView_Check(steps) || PyMemoryView_GET_BUFFER(steps)->len != sizeof(std::int64_t)) {
    return;
  }
  shared_steps_ = static_cast<std::int64_t*>(PyMemoryView_GET_BUFFER(steps)->buf);
  steps_at_start_ = *shared_steps_;
  look_.steps_left = steps_at_start_;
  style_.length = std::min<Py_ssize_t>(style_.length,
                                       std::max<Py_ssize_t>(steps_at_start_, settings.max_length));
}

// A host's formatter may have called us again meanwhile, so only the difference is ours.
HostStyle::~HostStyle() {
  if (look_.steps_left) *shared_steps_ -= steps_at_start_ - *look_.steps_left;
}

void HostStyle::spend_on_text(Py_ssize_t length) {
  constexpr Py_ssize_t kCharactersForAStep = 4;
  look_.spend(length / kCharactersForAStep);
}

}  // namespace reprlint::native
