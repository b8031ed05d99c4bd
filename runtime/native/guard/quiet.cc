#include "runtime/native/guard/quiet.h"

#include <span>
#include <utility>

#include "runtime/native/guard/watch.h"

namespace reprlint::native {
namespace {

constinit PyObject* warnings_globals = nullptr;
constinit PyObject* filters_key = nullptr;
constinit PyObject* context_variable = nullptr;  // set if each context has its own filters
constinit PyObject* our_filter = nullptr;

PyObject* match(PyObject* /*self*/, PyObject* /*message*/) {
  return PyBool_FromLong(watches().find(PyThreadState_Get()) != nullptr ? 1 : 0);
}

PyListObject* as_list(PyObject* list) { return reinterpret_cast<PyListObject*>(list); }

// The filters of the innermost `catch_warnings` in this context, which keeps them alive; or null.
[[gnu::noinline]] PyObject* context_filters() {
  static PyObject* const key = intern("_filters");
  PyObject* found = nullptr;
  if (PyContextVar_Get(context_variable, nullptr, &found) != 0) PyErr_Clear();
  const Ref context(found);
  return context ? stored_attribute(found, key).get() : nullptr;
}

// `warnings.filters`, which programs rebind. Looking where it last was saves hashing.
PyObject* current_filters() {
  if (PyObject* filters = context_variable != nullptr ? context_filters() : nullptr) return filters;
  if (compat::kFreeThreaded) return item_of(warnings_globals, filters_key);
  static constinit Py_ssize_t known_position = 0;
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  Py_ssize_t at = known_position;
  if (PyDict_Next(warnings_globals, &at, &key, &value) != 0 && key == filters_key) return value;
  for (at = known_position = 0; PyDict_Next(warnings_globals, &at, &key, &value) != 0;) {
    if (key == filters_key) return value;
    known_position = at;
  }
  return item_of(warnings_globals, filters_key);
}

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
  PyObject* flags = PySys_GetObject("flags");
  const Ref per_context =
      flags != nullptr ? stored_attribute(flags, intern("context_aware_warnings")) : Ref();
  if (per_context && PyObject_IsTrue(per_context.get()) == 1) {
    context_variable = Py_XNewRef(item_of(warnings_globals, intern("_warnings_context")));
  }
  our_filter = Py_BuildValue("sOOOi", "ignore", pattern.get(), PyExc_Warning, Py_None, 0);
  return our_filter != nullptr;
}

// All this runs for every guarded repr, so the list is changed in place while it has room.
Quiet::Quiet() {
  PyObject* filters = current_filters();
  if (filters == nullptr || !PyList_Check(filters)) return;
  const Py_ssize_t size = PyList_GET_SIZE(filters);
  if (!compat::kFreeThreaded && size < as_list(filters)->allocated) {
    PyObject* carried = Py_NewRef(our_filter);
    for (PyObject*& item : std::span(as_list(filters)->ob_item, static_cast<size_t>(size) + 1)) {
      std::swap(item, carried);
    }
    Py_SET_SIZE(&as_list(filters)->ob_base, size + 1);
  } else if (PyList_Insert(filters, 0, our_filter) != 0) {
    PyErr_Clear();
    return;
  }
  filters_ = Ref::borrow(filters);
}

Quiet::~Quiet() {
  if (!filters_) return;
  [[maybe_unused]] const compat::Locked locked(filters_.get());
  PyListObject* filters = as_list(filters_.get());
  const Py_ssize_t size = PyList_GET_SIZE(filters_.get());
  PyObject** end = filters->ob_item + size;
  PyObject** found = filters->ob_item;
  while (found != end && *found != our_filter) ++found;
  if (found == end) return;
  for (; found + 1 != end; ++found) std::swap(found[0], found[1]);
  Py_SET_SIZE(&filters->ob_base, size - 1);
  Py_DECREF(our_filter);
}

}  // namespace reprlint::native
