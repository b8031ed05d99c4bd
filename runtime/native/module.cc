// The functions of `reprlint._native`. `_native.pyi` documents them.

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <exception>
#include <string>
#include <utility>

#include "common/platform/file.h"
#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/render/foreign.h"
#include "runtime/native/render/writer.h"
#include "runtime/native/settings.h"
#include "runtime/native/stats.h"

namespace reprlint::native {
namespace {

constexpr int kNesting = 32;
constexpr Limits kFullLimits{
    .length = 1'000'000, .items = 100'000, .nesting = 200, .budget_scale = 5};

constinit PyObject* hidden_type = nullptr;
constinit PyObject* last_resort = nullptr;  // a result for when there is no memory to make one
constinit bool has_notices = false;

struct Notices {
  std::vector<std::string> messages;
};

[[gnu::noinline]] void say_notices() {
  has_notices = false;
  for (const std::string& message : std::exchange(immortal<Notices>().messages, {})) {
    journal::say(message);
  }
}

PyObject* to_str(std::string_view text) {
  Ref string = str_of(text);
  return string ? string.release() : PyErr_NoMemory();
}

// The way in for every function: without a GIL, one lock stands in for it, and no C++ exception
// gets out.
template <typename Body>
PyObject* enter(Body body) {
  [[maybe_unused]] const compat::Locked locked(hidden_type);
  try {
    return body();
  } catch (Interrupt& interrupt) {
    compat::restore_error(interrupt.exception.release());
    return nullptr;
  } catch (const std::exception&) {
    return PyErr_NoMemory();
  }
}

PyObject* render(PyObject* object, const Limits& limits, PyThreadState* thread) {
  if (has_notices) say_notices();
  ++stats.calls;
  Writer writer(limits, thread);
  try {
    PyObject* text = writer.render(object);
    stats.placeholders += writer.hid_value() ? 1 : 0;
    return text;
  } catch (Interrupt& interrupt) {
    ++stats.placeholders;
    const bool in_tracer = thread->tracing > 0 && watches().find(thread) == nullptr;
    if (!in_tracer) throw;
    raise_later(std::move(interrupt.exception));
    return to_str(placeholder(record_of(Py_TYPE(object)).name, {Reason::kInterrupted}));
  }
}

PyObject* bounded_repr(PyObject* object, const Limits& limits) {
  PyThreadState* thread = PyThreadState_Get();
  PyObject* pending = compat::has_error(thread) ? compat::take_error() : nullptr;
  PyObject* text = enter([&] { return render(object, limits, thread); });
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

// Flattened, because a plain repr is so cheap that our own calls would show beside it.
[[gnu::flatten]] PyObject* safe_repr(PyObject* /*module*/, PyObject* object) {
  return bounded_repr(object, {settings.max_length, settings.max_items, kNesting});
}

PyObject* full_repr(PyObject* /*module*/, PyObject* object) {
  return bounded_repr(object, kFullLimits);
}

PyObject* guarded(PyObject* /*module*/, PyObject* arguments) {
  PyObject* formatter = nullptr;
  PyObject* object = nullptr;
  if (PyArg_UnpackTuple(arguments, "guarded", 2, 2, &formatter, &object) == 0) return nullptr;
  return enter([=]() -> PyObject* {
    if (has_notices) say_notices();
    ++stats.calls;
    TypeRecord& record = record_of(Py_TYPE(object));
    const Pin pin(record);
    Why why = record.listed ? listed_why(object, record) : Why();
    if (!why) {
      Attempt attempt = foreign_format(formatter, object, record, kFullLimits.budget_scale);
      if (attempt.value) return attempt.value.release();
      if (attempt.failure->error) {
        compat::restore_error(attempt.failure->error.release());
        return nullptr;
      }
      why = std::move(attempt.failure->stopped);
    }
    ++stats.placeholders;
    journal::hid(record, why.reason);
    const Ref text(to_str(placeholder(record.name, why)));
    if (text) PyErr_SetObject(hidden_type, text.get());
    return nullptr;
  });
}

PyObject* hides(PyObject* /*module*/, PyObject* object) {
  return enter([object] {
    TypeRecord& record = record_of(Py_TYPE(object));
    const bool hidden = record.history.would_skip(object) != Reason::kNone ||
                        (record.listed && listed_why(object, record));
    return PyBool_FromLong(hidden ? 1 : 0);
  });
}

PyObject* can_probe(PyObject* /*module*/, PyObject* object) {
  return enter([object] { return PyBool_FromLong(may_probe(object) ? 1 : 0); });
}

// A converter for PyArg_Parse, from a path to its bytes in a std::string.
int to_path(PyObject* object, void* result) {
  PyObject* converted = nullptr;
  if (PyUnicode_FSConverter(object, static_cast<void*>(&converted)) == 0) return 0;
  const Ref bytes(converted);
  const Ref done(enter([&] {
    *static_cast<std::string*>(result) = PyBytes_AS_STRING(converted);
    return Py_NewRef(Py_None);
  }));
  return done ? 1 : 0;
}

PyObject* load(PyObject* /*module*/, PyObject* argument) {
  std::string path;
  if (to_path(argument, &path) == 0) return nullptr;
  return enter([&]() -> PyObject* {
    std::string warnings;
    try {
      for (const std::string& warning : exclusions().load(path)) warnings += warning + "\n";
    } catch (const os::FileError& error) {
      errno = error.code().value();
      return PyErr_SetFromErrnoWithFilename(PyExc_OSError, path.c_str());
    }
    recheck_records();
    return to_str(warnings);
  });
}

template <Origin Kind>
PyObject* classify(PyObject* /*module*/, PyObject* argument) {
  return enter([argument] {
    classify_files(utf8_of(argument), Kind);
    return Py_NewRef(Py_None);
  });
}

PyObject* say_at_first_use(PyObject* /*module*/, PyObject* message) {
  return enter([message] {
    immortal<Notices>().messages.push_back(utf8_of(message));
    has_notices = true;
    return Py_NewRef(Py_None);
  });
}

using Seconds = std::chrono::duration<double>;

PyObject* get_settings(PyObject* /*module*/, PyObject* /*unused*/) {
  const auto number = [](std::int64_t value) { return static_cast<long long>(value); };
  return Py_BuildValue("{sLsLsLsLsLsdsdsO}", "max_length", number(settings.max_length), "max_items",
                       number(settings.max_items), "large_len", number(settings.large_len),
                       "max_depth", number(settings.max_depth), "max_calls",
                       number(settings.max_calls), "max_time", Seconds(settings.max_time).count(),
                       "total_time", Seconds(settings.total_time).count(), "list_only",
                       settings.list_only ? Py_True : Py_False);
}

PyObject* set_settings(PyObject* /*module*/, PyObject* arguments) {
  std::array<long long, 5> counts{};
  double max_time = 0;
  double total_time = 0;
  int list_only = 0;
  if (PyArg_ParseTuple(arguments, "LLLLLddp", counts.data(), &counts[1], &counts[2], &counts[3],
                       &counts[4], &max_time, &total_time, &list_only) == 0) {
    return nullptr;
  }
  const auto duration = [](double seconds) {
    return std::chrono::round<os::Duration>(Seconds(seconds));
  };
  return enter([&] {
    settings = {.max_length = counts[0],
                .max_items = counts[1],
                .large_len = counts[2],
                .max_depth = counts[3],
                .max_calls = counts[4],
                .max_time = duration(max_time),
                .total_time = duration(total_time),
                .list_only = list_only != 0 || compat::kFreeThreaded};
    return Py_NewRef(Py_None);
  });
}

PyObject* start_journal(PyObject* /*module*/, PyObject* arguments) {
  journal::Options options;
  std::string learn_path;
  int current_location = 0;
  if (PyArg_ParseTuple(arguments, "O&O&O&O&p", to_path, &options.log_path, to_path, &learn_path,
                       to_path, &options.summary_path, to_path, &options.debug_type,
                       &current_location) == 0) {
    return nullptr;
  }
  options.current_location = current_location != 0;
  return enter([&] {
    journal::start(std::move(options));
    journal::learn_into(std::move(learn_path));
    return Py_NewRef(Py_None);
  });
}

PyObject* flush_journal(PyObject* /*module*/, PyObject* /*unused*/) {
  return enter([] {
    journal::flush();
    return Py_NewRef(Py_None);
  });
}

PyObject* reset_after_fork(PyObject* /*module*/, PyObject* /*unused*/) {
  reset_guard_after_fork();
  journal::reset_after_fork();
  stats = {};
  return Py_NewRef(Py_None);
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
    {"guarded", guarded, METH_VARARGS, nullptr},
    {"hides", hides, METH_O, nullptr},
    {"may_probe", can_probe, METH_O, nullptr},
    {"load", load, METH_O, nullptr},
    {"ignore_frames", classify<Origin::kMachinery>, METH_O, nullptr},
    {"add_library_folder", classify<Origin::kLibrary>, METH_O, nullptr},
    {"say_at_first_use", say_at_first_use, METH_O, nullptr},
    {"get_settings", get_settings, METH_NOARGS, nullptr},
    {"set_settings", set_settings, METH_VARARGS, nullptr},
    {"start_journal", start_journal, METH_VARARGS, nullptr},
    {"flush_journal", flush_journal, METH_NOARGS, nullptr},
    {"reset_after_fork", reset_after_fork, METH_NOARGS, nullptr},
    {},
};

// Once for the process, however often the module is imported.
bool prepare() {
  if (hidden_type != nullptr) return true;
  last_resort = PyUnicode_FromString("<builtins.object (error, MemoryError)>");
  if (last_resort == nullptr || !prepare_guard()) return false;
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
  const bool ready = prepare() && PyModule_AddObjectRef(module, "Hidden", hidden_type) == 0 &&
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
