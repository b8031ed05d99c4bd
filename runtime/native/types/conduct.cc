#include "runtime/native/types/conduct.h"

#include <string>

#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

using catalog::As;

struct SpecialNames {
  SpecialNames() {
    const auto add = [this](const std::string& name) {
      readers.push_back(intern("__" + name + "__"));
    };
    const catalog::Words single{
        "len bool hash eq ne lt le gt ge index int float neg pos abs invert "
        "round fspath bytes length_hint"};
    const catalog::Words paired{
        "add sub mul matmul truediv floordiv mod divmod pow and or xor "
        "lshift rshift"};
    for (std::string_view rest = single.text; !rest.empty();)
      add(std::string(take_until(rest, ' ')));
    for (std::string_view rest = paired.text; !rest.empty();) {
      const std::string name(take_until(rest, ' '));
      add(name);
      add("r" + name);
    }
  }

  std::vector<PyObject*> readers;
};

bool only_reads(PyObject* function) {
  const Native& native = native_of(function);
  return !native.is_refused() && native.entry->changes.positions == 0 &&
         native.entry->stand_in.empty() && native.entry->unless.empty() &&
         (native.entry->as == As::kItself || native.entry->as == As::kLoadAttribute);
}

// Whether native code may call this special method, and the guard need not know.
bool is_usual(PyObject* method, Conduct& conduct) {
  if (method == nullptr || Py_TYPE(method)->tp_call == nullptr) {
    if (method == nullptr || Py_TYPE(method)->tp_descr_get == nullptr) return true;
  }
  if (Py_IS_TYPE(method, &PyStaticMethod_Type) || Py_IS_TYPE(method, &PyClassMethod_Type)) {
    static PyObject* const function = intern("__func__");
    return is_python_function(stored_attribute(method, function).get());
  }
  if (PyInstanceMethod_Check(method)) method = PyInstanceMethod_GET_FUNCTION(method);
  if (is_python_function(method)) return true;
  if (is_native_function(method)) return only_reads(method);
  if (Py_TYPE(method)->tp_descr_get == nullptr) {
    return is_python_function(class_attribute(method, names().call));
  }
  if (is_python_function(class_attribute(method, names().get))) {
    conduct.method_makers.push_back(method);
    return true;
  }
  const bool is_property = PyObject_TypeCheck(method, &PyProperty_Type);
  const Ref getter = is_property ? stored_attribute(method, names().fget) : Ref();
  if (getter) conduct.method_makers.push_back(getter.get());
  return is_python_function(getter.get());
}

void add_from_catalog(PyTypeObject* base, Conduct& conduct) {
  const std::string name = display_name(base);
  for (const catalog::Trusted& trusted : catalog::kTrusted) {
    if (conduct.trusted == nullptr && trusted.types.has(name)) conduct.trusted = &trusted;
  }
  if (catalog::has(catalog::kNativeHazards, name)) {
    conduct.is_native_hazard = conduct.has_unusual_lookup = true;
  }
  for (const std::string_view view : catalog::kViews) {
    if (view.substr(0, view.rfind('.')) == name) conduct.view_of = intern(last_part(view));
  }
}

}  // namespace

Conduct conduct_of(PyTypeObject* type) {
  Conduct conduct;
  const auto is_unusual = [&](PyObject* name) {
    return !is_usual(_PyType_Lookup(type, name), conduct);
  };
  for (PyObject* name : immortal<SpecialNames>().readers) {
    if (is_unusual(name)) conduct.unusual_method = _PyType_Lookup(type, name);
  }
  // A native iterator is judged where it is drawn from.
  for (PyObject* name : {names().iter, names().next}) {
    PyObject* method = _PyType_Lookup(type, name);
    if (is_unusual(name) && !Py_IS_TYPE(method, &PyWrapperDescr_Type)) {
      conduct.unusual_method = method;
    }
  }
  for (PyObject* name : {names().repr, names().str, names().format}) {
    conduct.has_unusual_formatter = is_unusual(name) || conduct.has_unusual_formatter;
  }
  PyObject* hook = _PyType_Lookup(type, names().getattr);
  conduct.has_unusual_lookup =
      is_unusual(names().getattribute) || (hook != nullptr && !is_python_function(hook));
  if (type->tp_mro != nullptr) {
    for (PyObject* base : items_of(type->tp_mro)) {
      add_from_catalog(reinterpret_cast<PyTypeObject*>(base), conduct);
    }
  }
  return conduct;
}

}  // namespace reprlint::native
