#pragma once

#include <string_view>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// Calls `visit(name, value)` for what an instance stores in its slots and then in its
// `__dict__`, up to a bound, until that returns false. Returns whether it never did. `visit` must
// not run Python code.
template <typename Visit>
bool for_each_field(PyObject* object, Visit visit) {
  constexpr int kMostFields = 256;
  for (PyTypeObject* type = Py_TYPE(object); type != nullptr; type = type->tp_base) {
    for (const PyMemberDef* slot = type->tp_members; slot != nullptr && slot->name != nullptr;
         ++slot) {
      if (slot->type != T_OBJECT_EX && slot->type != T_OBJECT) continue;
      PyObject* value =
          *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(object) + slot->offset);
      if (value != nullptr && !visit(std::string_view(slot->name), value)) return false;
    }
  }
  const Ref dict = Ref::borrow(instance_dict(object));
  if (!dict || !PyDict_Check(dict.get())) return true;
  [[maybe_unused]] const compat::Locked locked(dict.get());
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  Py_ssize_t at = 0;
  for (int seen = 0; seen < kMostFields && PyDict_Next(dict.get(), &at, &key, &value) != 0;
       ++seen) {
    if (!visit(view_of(key), value)) return false;
  }
  return true;
}

// Calls `visit(part)` for each object that the collector would find in this one. `visit` must not
// run Python code, nor throw.
template <typename Visit>
void for_each_part(PyObject* object, Visit visit) {
  if (PyWeakref_CheckProxy(object)) return visit(compat::weak_target(object));
  if (PyObject_IS_GC(object) == 0) return;
  const auto forward = [](PyObject* part, void* state) {
    (*static_cast<Visit*>(state))(part);
    return 0;
  };
  Py_TYPE(object)->tp_traverse(object, forward, &visit);
}

// What a `mappingproxy` shows; borrowed.
inline PyObject* mapping_behind(PyObject* proxy) {
  PyObject* mapping = nullptr;
  for_each_part(proxy, [&mapping](PyObject* part) { mapping = part; });
  return mapping;
}

}  // namespace reprlint::native
