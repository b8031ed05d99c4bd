// `reprlint._native`, and its functions that format values. `_native.pyi` documents them.

#include <utility>

#include "runtime/native/audit/lives.h"
#include "runtime/native/entry.h"
#include "runtime/native/guard/checks.h"
#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/render/facts.h"
#include "runtime/native/render/foreign.h"
#include "runtime/native/render/writer.h"
#include "runtime/native/set_up.h"
#include "runtime/native/settings.h"
#include "runtime/native/stats.h"
#include "runtime/native/types/placeholder.h"

namespace reprlint::native {
namespace {

// For a trace, where each value is one of millions.
Style brief_style() {
  constexpr int kNesting = 32;
  return {.length = settings.max_length,
          .items = settings.max_items,
          .nesting = kNesting,
          .summarises = true};
}

// For a host that does its own shortening.
Style full_style() {
  return {.length = 1'000'000, .items = 100'000, .nesting = 200, .budget_scale = 5};
}

constinit PyObject* hidden_type = nullptr;
constinit PyObject* last_resort = nullptr;  // a result for when there is no memory to make one

// Whether a tracer has called us, and not some repr that it is running.
bool is_in_tracer(PyThreadState* thread) {
  return thread->tracing > 0 && watches().find(thread) == nullptr;
}

PyObject* render(PyObject* object, const Style& style, PyThreadState* thread) {
  journal::say_notices();
  ++stats.calls;
  Writer writer(style, thread);
  try {
    PyObject* text = writer.render(object);
    stats.placeholders += writer.hid_value() ? 1 : 0;
    return text;
  } catch (Interrupt& interrupt) {
    ++stats.placeholders;
    if (!is_in_tracer(thread)) throw;
    raise_later(std::move(interrupt.exception));
    return to_str(placeholder(object, record_of(Py_TYPE(object)), {Reason::kInterrupted}));
  }
}

// Flattened, because a plain repr is so cheap that our own calls would show beside it. What is
// rare is marked `noinline`, or all of it would be compiled again here.
[[gnu::flatten, gnu::noinline]] PyObject* bounded_repr(PyObject* object, const Style& style,
                                                       PyThreadState* thread) {
  PyObject* pending = compat::has_error(thread) ? compat::take_error() : nullptr;
  PyObject* text = enter([&] { return render(object, style, thread); });
  if (text == nullptr && PyErr_ExceptionMatches(PyExc_MemoryError) != 0) {
    PyErr_Clear();
    text = Py_NewRef(last_resort);
  }
  if (pending != nullptr && text != nullptr) {
    compat::restore_error(pending);
  } else {
    Py_XDECREF(pending);
  }
  return text;
}

PyObject* safe_repr(PyObject* /*module*/, PyObject* object) {
  return bounded_repr(object, brief_style(), PyThreadState_Get());
}

PyObject* full_repr(PyObject* /*module*/, PyObject* object) {
  return bounded_repr(object, full_style(), PyThreadState_Get());
}

template <bool IsCounted>
PyObject* guarded(PyObject* /*module*/, PyObject* arguments) {
  PyObject* formatter = nullptr;
  PyObject* object = nullptr;
  if (PyArg_ParseTuple(arguments, "OO", &formatter, &object) == 0) return nullptr;
  return enter([=]() -> PyObject* {
    journal::say_notices();
    stats.calls += IsCounted ? 1 : 0;
    const Style style = full_style();
    TypeRecord& record = record_of(Py_TYPE(object));
    const Pin pin(record);
    Why why = record.listed ? listed_why(object, record) : Why();
    if (!why) {
      Attempt attempt = foreign_format(formatter, object, record, style);
      if (attempt.value) return attempt.value.release();
      if (attempt.trouble->error) {
        compat::restore_error(attempt.trouble->error.release());
        return nullptr;
      }
      why = std::move(attempt.trouble->stopped);
    }
    if (IsCounted) {
      ++stats.placeholders;
      journal::hid(record, why);
    }
    const Ref text(to_str(describe(object, record, why)));
    if (text) PyErr_SetObject(hidden_type, text.get());
    return nullptr;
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

PyObject* hides(PyObject* /*module*/, PyObject* object) {
  return enter([object] {
    TypeRecord& record = record_of(Py_TYPE(object));
    return PyBool_FromLong(record.listed && listed_why(object, record) ? 1 : 0);
  });
}

PyObject* can_probe(PyObject* /*module*/, PyObject* object) {
  return enter([object] { return PyBool_FromLong(may_probe(object) ? 1 : 0); });
}

PyObject* rehearsal(PyObject* /*module*/, PyObject* code) {
  if (!PyCode_Check(code)) return PyErr_Format(PyExc_TypeError, "expected a code object");
  return enter([code] {
    return checked_copy(reinterpret_cast<PyCodeObject*>(code), /*is_rehearsal=*/true).release();
  });
}

PyObject* catalog_entry(PyObject* /*module*/, PyObject* callable) {
  if (!PyType_Check(callable) && !is_native_function(callable)) {
    return PyErr_Format(PyExc_TypeError, "expected a native function or class");
  }
  return enter([callable] {
    const Native& native = native_of(callable);
    return Py_BuildValue("sO", native.name.c_str(), native.entry != nullptr ? Py_True : Py_False);
  });
}

PyObject* get_stats(PyObject* /*module*/, PyObject* /*unused*/) {
  return Py_BuildValue("{sKsK}", "calls", stats.calls, "placeholders", stats.placeholders);
}

constinit PyMethodDef methods[] = {
    {"safe_repr", safe_repr, METH_O,
     "safe_repr(obj, /)\n--\n\n"
     "Return repr(obj) if that is short and harmless; else a shortened form or a placeholder."},
    {"stats", get_stats, METH_NOARGS,
     "stats()\n--\n\n"
     "Count this process's top-level values (calls) and those of them hidden (placeholders)."},
    {"full_repr", full_repr, METH_O, nullptr},
    {"guarded", guarded</*IsCounted=*/true>, METH_VARARGS, nullptr},
    {"probe", guarded</*IsCounted=*/false>, METH_VARARGS, nullptr},
    {"placeholder", make_placeholder, METH_VARARGS, nullptr},
    {"hides", hides, METH_O, nullptr},
    {"may_probe", can_probe, METH_O, nullptr},
    {"rehearsal", rehearsal, METH_O, nullptr},
    {"catalog_entry", catalog_entry, METH_O, nullptr},
    {"wait_for_reprs", wait_for_reprs, METH_O, nullptr},
    {},
};

// Once for the process, however often the module is imported.
bool prepare() {
  if (hidden_type != nullptr) return true;
  last_resort = PyUnicode_FromString("<builtins.object (error, MemoryError)>");
  if (last_resort == nullptr || !prepare_cut_exception() || !prepare_checks() || !prepare_proxies())
    return false;
  hidden_type = PyErr_NewExceptionWithDoc("reprlint._native.Hidden",
                                          "A value is hidden; this reads as its placeholder.",
                                          nullptr, nullptr);
  settings.list_only = compat::kFreeThreaded;
  return hidden_type != nullptr;
}

int execute(PyObject* module) {
  // Our caches and the frame-evaluation function are those of one interpreter.
  if (PyInterpreterState_Get() != PyInterpreterState_Main()) {
    PyErr_SetString(PyExc_ImportError, "reprlint works only in the main interpreter");
    return -1;
  }
  const bool ready = prepare() && PyModule_AddFunctions(module, set_up_functions()) == 0 &&
                     PyModule_AddFunctions(module, audit_functions()) == 0 &&
                     PyModule_AddObjectRef(module, "Hidden", hidden_type) == 0 &&
                     PyModule_AddObjectRef(module, "FREE_THREADED",
                                           compat::kFreeThreaded ? Py_True : Py_False) == 0;
  return ready ? 0 : -1;
}

}  // namespace
}  // namespace reprlint::native

PyMODINIT_FUNC PyInit__native() {  // NOLINT(bugprone-reserved-identifier)
  namespace native = reprlint::native;
  static PyModuleDef_Slot slots[] = {
      {Py_mod_exec, reinterpret_cast<void*>(native::execute)}, native::compat::kGilSlot, {}};
  static PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                                   .m_name = "reprlint._native",
                                   .m_methods = native::methods,
                                   .m_slots = slots};
  return PyModuleDef_Init(&definition);
}
