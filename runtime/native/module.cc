// `reprlint._native`, and its functions that format values. `_native.pyi` documents them.

#include <utility>

#include "runtime/native/audit/lives.h"
#include "runtime/native/entry.h"
#include "runtime/native/for_hosts.h"
#include "runtime/native/guard/checks.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/journal/lessons.h"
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

constinit PyObject* last_resort = nullptr;  // a result for when there is no memory to make one

// Whether a tracer has called us, and not some repr that it is running.
bool is_in_tracer(PyThreadState* thread) {
  return thread->tracing > 0 && watches().find(thread) == nullptr;
}

PyObject* render(PyObject* object, const Style& style, PyThreadState* thread, Reason& reason) {
  journal::say_notices();
  ++stats.calls;
  Writer writer(style, thread);
  try {
    PyObject* text = writer.render(object);
    reason = writer.hidden_for();
    stats.placeholders += reason != Reason::kNone ? 1 : 0;
    return text;
  } catch (Interrupt& interrupt) {
    ++stats.placeholders;
    if (!is_in_tracer(thread)) throw;
    reason = Reason::kInterrupted;
    raise_later(std::move(interrupt.exception));
    return to_str(placeholder(object, record_of(Py_TYPE(object)), {Reason::kInterrupted}));
  }
}

// Flattened, because a plain repr is so cheap that our own calls would show beside it. What is
// rare is marked `noinline`, or all of it would be compiled again here.
[[gnu::flatten, gnu::noinline]] PyObject* bounded_repr(PyObject* object, const Style& style,
                                                       PyThreadState* thread, Reason& reason) {
  PyObject* pending = compat::has_error(thread) ? compat::take_error() : nullptr;
  PyObject* text = enter([&] { return render(object, style, thread, reason); });
  if (text == nullptr && PyErr_ExceptionMatches(PyExc_MemoryError) != 0) {
    PyErr_Clear();
    reason = Reason::kError;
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
  Reason reason = Reason::kNone;
  return bounded_repr(object, brief_style(), PyThreadState_Get(), reason);
}

PyObject* host_repr(PyObject* object, Reason& reason) {
  HostStyle host;
  PyObject* text = bounded_repr(object, host.style(), PyThreadState_Get(), reason);
  if (text != nullptr) host.spend_on_text(PyUnicode_GET_LENGTH(text));
  return text;
}

PyObject* full_repr(PyObject* /*module*/, PyObject* object) {
  Reason reason = Reason::kNone;
  return host_repr(object, reason);
}

PyObject* repr_and_reason(PyObject* /*module*/, PyObject* object) {
  Reason reason = Reason::kNone;
  PyObject* text = host_repr(object, reason);
  return text != nullptr ? Py_BuildValue("NN", text, to_str(word_for(reason))) : nullptr;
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
    {"repr_and_reason", repr_and_reason, METH_O, nullptr},
    {"rehearsal", rehearsal, METH_O, nullptr},
    {"catalog_entry", catalog_entry, METH_O, nullptr},
    {},
};

// Once for the process, however often the module is imported.
bool prepare() {
  static bool is_prepared = false;
  if (is_prepared) return true;
  last_resort = PyUnicode_FromString("<builtins.object (error, MemoryError)>");
  settings.list_only = compat::kFreeThreaded;
  is_prepared =
      last_resort != nullptr && prepare_cut_exception() && prepare_checks() && prepare_proxies();
  return is_prepared;
}

int execute(PyObject* module) {
  // Our caches and the frame-evaluation function are those of one interpreter.
  if (PyInterpreterState_Get() != PyInterpreterState_Main()) {
    PyErr_SetString(PyExc_ImportError, "reprlint works only in the main interpreter");
    return -1;
  }
  const bool ready =
      prepare() && PyModule_AddFunctions(module, set_up_functions()) == 0 &&
      PyModule_AddFunctions(module, audit_functions()) == 0 && add_host_functions(module) &&
      PyModule_AddObjectRef(module, "FREE_THREADED", compat::kFreeThreaded ? Py_True : Py_False) ==
          0;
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
