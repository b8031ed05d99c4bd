#pragma once

#include <string_view>

#include "runtime/native/guard/interrupt.h"
#include "runtime/native/types/naming.h"

// Reading a builtin, or an instance of its subclass, without running the subclass's code.
namespace reprlint::native {

inline std::string_view short_name(PyObject* object) { return last_part(Py_TYPE(object)->tp_name); }

// Owns a call's result, which is null if it failed. Throws Interrupt.
inline Ref checked(PyObject* result) {
  if (result == nullptr) dismiss_error();
  return Ref(result);
}

// An attribute that the native base defines.
inline Ref native_attribute(PyObject* object, PyObject* name) {
  PyObject* getter = _PyType_Lookup(native_base(object), name);
  if (getter == nullptr || Py_TYPE(getter)->tp_descr_get == nullptr) return {};
  return checked(Py_TYPE(getter)->tp_descr_get(getter, object, as_object(Py_TYPE(object))));
}

}  // namespace reprlint::native
