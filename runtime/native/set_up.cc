#include "runtime/native/set_up.h"

#include <cerrno>
#include <chrono>
#include <string>
#include <utility>
#include <variant>

#include "common/platform/file.h"
#include "runtime/native/entry.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/helpers.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/settings.h"
#include "runtime/native/stats.h"

namespace reprlint::native {
namespace {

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
    exclusions().outdate();
    recheck_records();
    return Py_NewRef(Py_None);
  });
}

PyObject* say_at_first_use(PyObject* /*module*/, PyObject* message) {
  return enter([message] {
    journal::say_at_first_use(utf8_of(message));
    return Py_NewRef(Py_None);
  });
}

using Field = std::variant<std::int64_t Settings::*, os::Duration Settings::*, bool Settings::*>;

constexpr std::pair<const char*, Field> kSettings[] = {
    {"max_length", &Settings::max_length},       {"max_items", &Settings::max_items},
    {"large_len", &Settings::large_len},         {"max_depth", &Settings::max_depth},
    {"max_calls", &Settings::max_calls},         {"max_time", &Settings::max_time},
    {"total_time", &Settings::total_time},       {"list_only", &Settings::list_only},
    {"library_calls", &Settings::library_calls}, {"stored_fields", &Settings::stored_fields},
    {"object_fields", &Settings::object_fields},
};

PyObject* to_python(std::int64_t count) { return PyLong_FromLongLong(count); }
PyObject* to_python(bool flag) { return PyBool_FromLong(flag ? 1 : 0); }
PyObject* to_python(os::Duration time) {
  return PyFloat_FromDouble(std::chrono::duration<double>(time).count());
}

void from_python(PyObject* value, std::int64_t& count) { count = PyLong_AsLongLong(value); }
void from_python(PyObject* value, bool& flag) { flag = value == Py_True; }
void from_python(PyObject* value, os::Duration& time) {
  time = duration_of(PyFloat_AsDouble(value));
}

PyObject* get_settings(PyObject* /*module*/, PyObject* /*unused*/) {
  Ref all(PyDict_New());
  for (const auto& [name, field] : kSettings) {
    const Ref value(std::visit([](auto member) { return to_python(settings.*member); }, field));
    if (!all || !value || PyDict_SetItemString(all.get(), name, value.get()) != 0) return nullptr;
  }
  return all.release();
}

PyObject* set_settings(PyObject* /*module*/, PyObject* arguments) {
  if (PyTuple_GET_SIZE(arguments) != std::ssize(kSettings)) {
    return PyErr_Format(PyExc_TypeError, "expected every setting");
  }
  Settings given;
  for (size_t at = 0; at < std::size(kSettings); ++at) {
    std::visit([&](auto member) { from_python(items_of(arguments)[at], given.*member); },
               kSettings[at].second);
    if (PyErr_Occurred() != nullptr) return nullptr;
  }
  given.list_only = given.list_only || compat::kFreeThreaded;
  return enter([&given] {
    settings = given;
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

template <void (*Action)()>
PyObject* run(PyObject* /*module*/, PyObject* /*unused*/) {
  return enter([] {
    Action();
    return Py_NewRef(Py_None);
  });
}

void do_nothing() {}

void reset_after_fork() {
  reset_guard_after_fork();
  journal::reset_after_fork();
  stats = {};
}

PyObject* add_helpers(PyObject* /*module*/, PyObject* module) {
  if (!PyModule_Check(module)) return PyErr_Format(PyExc_TypeError, "expected a module");
  return use_helpers(PyModule_GetDict(module)) ? Py_NewRef(Py_None) : nullptr;
}

PyObject* add_summary(PyObject* /*module*/, PyObject* arguments) {
  PyObject* type = nullptr;
  PyObject* facts = nullptr;
  PyObject* size = nullptr;
  if (PyArg_ParseTuple(arguments, "O!OO", &PyType_Type, &type, &facts, &size) == 0) return nullptr;
  return enter([=] {
    register_summary(type, facts, size);
    exclusions().outdate();
    recheck_records();
    return Py_NewRef(Py_None);
  });
}

}  // namespace

PyMethodDef* set_up_functions() {
  static constinit PyMethodDef functions[] = {
      {"load", load, METH_O, nullptr},
      {"register_summary", add_summary, METH_VARARGS, nullptr},
      {"ignore_frames", classify<Origin::kMachinery>, METH_O, nullptr},
      {"add_library_folder", classify<Origin::kLibrary>, METH_O, nullptr},
      {"say_at_first_use", say_at_first_use, METH_O, nullptr},
      {"get_settings", get_settings, METH_NOARGS, nullptr},
      {"set_settings", set_settings, METH_VARARGS, nullptr},
      {"start_journal", start_journal, METH_VARARGS, nullptr},
      {"refuse", run<do_nothing>, METH_NOARGS, nullptr},
      {"add_helpers", add_helpers, METH_O, nullptr},
      {"after_fork_in_child", run<reset_after_fork>, METH_NOARGS, nullptr},
      {"at_exit", run<journal::flush>, METH_NOARGS, nullptr},
      {},
  };
  return functions;
}

}  // namespace reprlint::native
