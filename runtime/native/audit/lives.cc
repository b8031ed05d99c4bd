// Tells Python code when a class is made, and when an instance has been built or is about to die.
//
// It takes the place of two of a class's slots. No attribute changes and no frame is added, so the
// program sees nothing of it.

#include "runtime/native/audit/lives.h"

#include <utility>

#include "common/platform/file.h"
#include "runtime/native/audit/trial.h"
#include "runtime/native/entry.h"
#include "runtime/native/guard/interrupt.h"

namespace reprlint::native {
namespace {

constinit PyObject* listener = nullptr;
constinit PyObject* build_class = nullptr;
constinit initproc call_init = nullptr;  // the interpreter's, for an `__init__` written in Python

// Unseen by tracers, and with the program's own exception set aside.
void tell(const char* moment, PyObject* object) {
  static constinit thread_local bool is_telling = false;
  PyThreadState* thread = PyThreadState_Get();
  if (listener == nullptr || is_telling || watches().find(thread) != nullptr) return;
  PyObject* pending = compat::has_error(thread) ? compat::take_error() : nullptr;
  is_telling = true;
  compat::suspend_tracing(thread);
  PyObject* result =
      call_python([=] { return PyObject_CallFunction(listener, "sO", moment, object); });
  compat::resume_tracing(thread);
  is_telling = false;
  if (result == nullptr) {
    Ref error(compat::take_error());
    if (belongs_to_program(error.get())) raise_later(std::move(error));
  }
  Py_XDECREF(result);
  if (pending != nullptr) compat::restore_error(pending);
}

int init_and_tell(PyObject* self, PyObject* arguments, PyObject* keywords) {
  const int status = call_init(self, arguments, keywords);
  if (status == 0) tell("built", self);
  return status;
}

void tell_of_death(PyObject* self) { tell("dying", self); }

PyObject* build_class_and_tell(PyObject* /*module*/, PyObject* arguments, PyObject* keywords) {
  PyObject* made = PyObject_Call(build_class, arguments, keywords);
  if (made != nullptr) tell("defined", made);
  return made;
}

PyObject* collecting(PyObject* /*module*/, PyObject* arguments) {
  tell("collecting", PyTuple_GET_SIZE(arguments) > 0 ? PyTuple_GET_ITEM(arguments, 0) : Py_None);
  return Py_NewRef(Py_None);
}

PyObject* listen(PyObject* /*module*/, PyObject* function) {
  Py_XSETREF(listener, function != Py_None ? Py_NewRef(function) : nullptr);
  if (build_class != nullptr) return Py_NewRef(Py_None);
  // Its `__self__` and its name are the builtin's, which the guard knows.
  static PyMethodDef method{
      "__build_class__",
      reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(build_class_and_tell)),
      METH_VARARGS | METH_KEYWORDS, nullptr};
  const Ref builtins(PyImport_ImportModule("builtins"));
  build_class = builtins ? PyObject_GetAttrString(builtins.get(), method.ml_name) : nullptr;
  const Ref ours(build_class != nullptr ? PyCFunction_New(&method, builtins.get()) : nullptr);
  const bool is_set =
      ours && PyObject_SetAttrString(builtins.get(), method.ml_name, ours.get()) == 0;
  return is_set ? Py_NewRef(Py_None) : nullptr;
}

PyObject* follow(PyObject* /*module*/, PyObject* arguments) {
  PyTypeObject* type = nullptr;
  int births = 0;
  int deaths = 0;
  if (PyArg_ParseTuple(arguments, "O!pp", &PyType_Type, &type, &births, &deaths) == 0)
    return nullptr;
  if (PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE) != 0) return Py_NewRef(Py_None);
  // `object` decides whether a class takes arguments by whether the slot is its own.
  if (as_function(_PyType_Lookup(type, names().init)) != nullptr) {
    if (call_init == nullptr) call_init = type->tp_init;
    if (type->tp_init == call_init || type->tp_init == init_and_tell) {
      type->tp_init = births != 0 ? init_and_tell : call_init;
    }
  }
  if (type->tp_finalize == nullptr || type->tp_finalize == tell_of_death) {
    type->tp_finalize = deaths != 0 ? tell_of_death : nullptr;
  }
  return Py_NewRef(Py_None);
}

// Not through `open`, which a test may have replaced.
PyObject* append(PyObject* /*module*/, PyObject* arguments) {
  const char* path = nullptr;
  const char* line = nullptr;
  if (PyArg_ParseTuple(arguments, "ys", &path, &line) == 0) return nullptr;
  try {
    os::append_to_file(path, line);
  } catch (const std::exception& error) {
    return PyErr_Format(PyExc_OSError, "%s", error.what());
  }
  return Py_NewRef(Py_None);
}

}  // namespace

PyMethodDef* audit_functions() {
  static constinit PyMethodDef functions[] = {
      {"try_out", try_out, METH_VARARGS, nullptr},       {"listen", listen, METH_O, nullptr},
      {"collecting", collecting, METH_VARARGS, nullptr}, {"follow", follow, METH_VARARGS, nullptr},
      {"append", append, METH_VARARGS, nullptr},         {},
  };
  return functions;
}

}  // namespace reprlint::native
