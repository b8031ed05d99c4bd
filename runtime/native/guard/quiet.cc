#include "runtime/native/guard/quiet.h"

#include <algorithm>

#include "runtime/native/guard/watch.h"

namespace reprlint::native {
namespace {

constinit PyObject* warnings_globals = nullptr;
constinit PyObject* filters_key = nullptr;
constinit PyObject* our_filter = nullptr;

PyObject* match(PyObject* /*self*/, PyObject* /*message*/) {
  return PyBool_FromLong(watches().find(PyThreadState_Get()) != nullptr ? 1 : 0);
}

PyObject** items_of(PyObject* list) { return reinterpret_cast<PyListObject*>(list)->ob_item; }

}  // namespace

// A filter's message pattern can be anything with a `match`, so ours asks who is warning.
bool Quiet::prepare() {
  static PyMethodDef methods[] = {{"match", match, METH_O, nullptr}, {}};
  const Ref warnings(PyImport_ImportModule("warnings"));
  const Ref pattern(warnings ? PyModule_New("reprlint.guard") : nullptr);
  if (!pattern || PyModule_AddFunctions(pattern.get(), methods) != 0) return false;
  warnings_globals = PyObject_GetAttrString(warnings.get(), "__dict__");
  if (warnings_globals == nullptr) return false;
  filters_key = intern("filters");
  our_filter = Py_BuildValue("sOOOi", "ignore", pattern.get(), PyExc_Warning, Py_None, 0);
  return our_filter != nullptr;
}

Quiet::Quiet() {
  PyObject* filters = item_of(warnings_globals, filters_key);
  if (filters == nullptr || !PyList_Check(filters)) return;
  if (PyList_Insert(filters, 0, our_filter) == 0) {
    filters_ = Ref::borrow(filters);
  } else {
    PyErr_Clear();
  }
}

// By hand, because the list must keep its capacity: this runs for every guarded repr.
Quiet::~Quiet() {
  if (!filters_) return;
  [[maybe_unused]] const compat::Locked locked(filters_.get());
  const Py_ssize_t size = PyList_GET_SIZE(filters_.get());
  PyObject** end = items_of(filters_.get()) + size;
  PyObject** found = std::find(items_of(filters_.get()), end, our_filter);
  if (found == end) return;
  std::copy(found + 1, end, found);
  Py_SET_SIZE(reinterpret_cast<PyVarObject*>(filters_.get()), size - 1);
  Py_DECREF(our_filter);
}

}  // namespace reprlint::native
