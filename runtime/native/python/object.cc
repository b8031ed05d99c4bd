#include "runtime/native/python/object.h"

#include <new>

#include "common/platform/guest.h"
#include "common/support/text.h"

namespace reprlint::native {
namespace {

Ref or_clear(PyObject* result) {
  if (result == nullptr) PyErr_Clear();
  return Ref(result);
}

bool is_slot(PyObject* found) { return found != nullptr && Py_IS_TYPE(found, &PyMemberDescr_Type); }

}  // namespace

[[gnu::noinline]] void destroy(PyObject* object) {
  call_python([object] {
    Py_DECREF(object);
    return true;
  });
}

std::string_view view_of(PyObject* text) {
  if (text == nullptr || !PyUnicode_Check(text)) return {};
  if (PyUnicode_IS_ASCII(text)) return ascii_of(text);
  Py_ssize_t size = 0;
  const char* data = PyUnicode_AsUTF8AndSize(text, &size);
  if (data != nullptr) return {data, static_cast<size_t>(size)};
  PyErr_Clear();
  return {};
}

std::string utf8_of(PyObject* text) {
  if (text == nullptr || !PyUnicode_Check(text)) return {};
  if (PyUnicode_IS_ASCII(text)) return std::string(view_of(text));
  const Ref bytes = or_clear(PyUnicode_AsEncodedString(text, "utf-8", "backslashreplace"));
  if (!bytes) return {};
  return {PyBytes_AS_STRING(bytes.get()), static_cast<size_t>(PyBytes_GET_SIZE(bytes.get()))};
}

Ref str_of(std::string_view text) {
  return or_clear(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

PyObject* intern(std::string_view text) {
  PyObject* string = str_of(text).release();
  if (string == nullptr) throw std::bad_alloc();
  PyUnicode_InternInPlace(&string);
  return string;
}

std::vector<PyObject*> attribute_path(std::string_view dotted) {
  std::vector<PyObject*> path;
  while (!dotted.empty()) path.push_back(intern(take_until(dotted, '.')));
  return path;
}

Py_ssize_t builtin_length(PyObject* value) {
  if (PyUnicode_Check(value)) return PyUnicode_GET_LENGTH(value);
  if (PyDict_Check(value)) return PyDict_GET_SIZE(value);
  if (PyList_Check(value) || PyTuple_Check(value) || PyBytes_Check(value)) return Py_SIZE(value);
  if (PyByteArray_CheckExact(value)) return Py_SIZE(value);
  return PyAnySet_CheckExact(value) ? PySet_GET_SIZE(value) : -1;
}

PyObject* item_of(PyObject* dict, PyObject* key) {
  if (dict == nullptr || key == nullptr || !PyDict_Check(dict)) return nullptr;
  PyObject* value = PyDict_GetItemWithError(dict, key);
  if (value == nullptr) PyErr_Clear();
  return value;
}

PyObject* module_globals(PyObject* name) {
  if (name == nullptr || !PyUnicode_CheckExact(name)) return nullptr;
  PyObject* module = item_of(PySys_GetObject("modules"), name);
  return module != nullptr && PyModule_Check(module) ? PyModule_GetDict(module) : nullptr;
}

bool is_being_imported(PyObject* module) {
  static PyObject* const spec_key = intern("__spec__");
  static PyObject* const flag = intern("_initializing");
  PyObject* spec = item_of(PyModule_GetDict(module), spec_key);
  // The flag is raised before the module is listed, and lowered after its body has run.
  return spec != nullptr && plain_attribute(spec, flag).get() == Py_True;
}

PyObject* instance_dict(PyObject* object) {
  PyObject** dict = _PyObject_GetDictPtr(object);
  return dict != nullptr ? *dict : nullptr;
}

Ref stored_attribute(PyObject* object, PyObject* name) {
  if (PyType_Check(object)) {
    return Ref::borrow(_PyType_Lookup(reinterpret_cast<PyTypeObject*>(object), name));
  }
  PyObject* found = _PyType_Lookup(Py_TYPE(object), name);
  if (found == nullptr || is_slot(found)) {
    // Unlike `instance_dict`, this leaves the instance's compact layout as it is.
    return or_clear(_PyObject_GenericGetAttrWithDict(object, name, nullptr, /*suppress=*/1));
  }
  return Ref::borrow(item_of(instance_dict(object), name));
}

void nap_without_gil(os::Duration duration) {
  without_gil([duration] {
    os::nap(duration);
    return true;
  });
}

Ref plain_attribute(PyObject* object, PyObject* name) {
  if (PyType_Check(object)) return stored_attribute(object, name);
  PyObject* found = _PyType_Lookup(Py_TYPE(object), name);
  if (found != nullptr && !is_slot(found) && Py_TYPE(found)->tp_descr_get != nullptr) return {};
  return or_clear(_PyObject_GenericGetAttrWithDict(object, name, nullptr, /*suppress=*/1));
}

}  // namespace reprlint::native
