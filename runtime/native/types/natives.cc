#include "runtime/native/types/natives.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/native/types/exclusions.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

// Cython makes a function for each closure.
constexpr size_t kMostRemembered = 20'000;

struct NativeTable {
  NativeTable() {
    for (const catalog::Native& entry : catalog::kNatives) {
      entry.names.any([&](std::string_view name) {
        if (name.find('*', 1) == std::string_view::npos) {
          exact.emplace(name, &entry);
        } else {
          patterns.emplace_back(name, &entry);
        }
        return false;
      });
    }
    std::ranges::stable_sort(patterns, std::greater(),
                             [](const auto& each) { return each.first.size(); });
  }

  const catalog::Native* find(const std::string& name) const {
    for (const std::string& spelling : {name, "*." + std::string(last_part(name))}) {
      if (const auto found = exact.find(spelling); found != exact.end()) return found->second;
    }
    const auto found = std::ranges::find_if(
        patterns, [&name](const auto& each) { return list::matches(each.first, name); });
    return found != patterns.end() ? found->second : nullptr;
  }

  std::unordered_map<std::string_view, const catalog::Native*> exact;
  std::vector<std::pair<std::string_view, const catalog::Native*>> patterns;
  std::map<std::pair<std::string, const void*>, Native> natives;

  // By a builtin's entry in its method table, and by any other callable itself, which is kept.
  std::unordered_map<const void*, std::pair<const Native*, Ref>> remembered;
};

// One that Cython or nanobind has made. It knows its own name.
bool is_compiled_function(PyObject* callable) {
  const std::string_view type = Py_TYPE(callable)->tp_name;
  return type.ends_with("cython_function_or_method") || type.ends_with("fused_cython_function") ||
         type == "nanobind.nb_func" || type == "nanobind.nb_method";
}

bool is_descriptor(PyObject* callable) {
  return Py_IS_TYPE(callable, &PyMethodDescr_Type) || Py_IS_TYPE(callable, &PyWrapperDescr_Type) ||
         Py_IS_TYPE(callable, &PyClassMethodDescr_Type);
}

std::string class_name(PyTypeObject* type) {
  const std::string name = display_name(type);
  const bool is_builtin_error = PyExceptionClass_Check(as_object(type)) &&
                                name.starts_with("builtins.") && own_dict(type) == nullptr;
  return is_builtin_error ? "builtins.BaseException" : name;
}

std::string text_attribute(PyObject* object, const char* name) {
  const Ref text(PyObject_GetAttrString(object, name));
  if (!text) PyErr_Clear();
  return utf8_of(text.get());
}

Native method_of(PyObject* descriptor) {
  PyTypeObject* owner = PyDescr_TYPE(descriptor);
  const bool is_slot = Py_IS_TYPE(descriptor, &PyWrapperDescr_Type);
  // Many classes name the usual `__setattr__` as their own.
  if (is_slot && reinterpret_cast<PyWrapperDescrObject*>(descriptor)->d_wrapped ==
                     reinterpret_cast<void*>(PyBaseObject_Type.tp_setattro)) {
    owner = &PyBaseObject_Type;
  }
  return {.name = class_name(owner) + "." + utf8_of(PyDescr_NAME(descriptor)),
          .owner = owner,
          .unbound = descriptor,
          .takes_receiver = !Py_IS_TYPE(descriptor, &PyClassMethodDescr_Type)};
}

// The descriptor in `type` or a base that a builtin was bound from, or null.
PyObject* descriptor_for(PyTypeObject* type, const PyMethodDef* method) {
  const Ref name = str_of(method->ml_name);
  for (PyObject* base : items_of(type->tp_mro)) {
    PyObject* found = _PyType_Lookup(reinterpret_cast<PyTypeObject*>(base), name.get());
    if (found != nullptr && is_descriptor(found) && !Py_IS_TYPE(found, &PyWrapperDescr_Type) &&
        reinterpret_cast<PyMethodDescrObject*>(found)->d_method == method) {
      return found;
    }
  }
  return nullptr;
}

Native builtin_of(const PyCFunctionObject* function) {
  PyObject* self = function->m_self;
  const std::string name = function->m_ml->ml_name;
  if (self != nullptr && !PyModule_CheckExact(self)) {
    auto* cls = PyType_Check(self) ? reinterpret_cast<PyTypeObject*>(self) : nullptr;
    for (PyTypeObject* type : {cls, Py_TYPE(self)}) {
      PyObject* descriptor = type != nullptr ? descriptor_for(type, function->m_ml) : nullptr;
      if (descriptor != nullptr) return method_of(descriptor);
    }
    if (cls != nullptr) return {.name = class_name(cls) + "." + name, .owner = cls};
  }
  const std::string module = utf8_of(function->m_module);
  return {.name = (module.empty() ? "builtins" : module) + "." + name};
}

Native identify(PyObject* callable) {
  if (PyType_Check(callable)) {
    auto* type = reinterpret_cast<PyTypeObject*>(callable);
    return {.name = class_name(type), .owner = type};
  }
  if (is_descriptor(callable)) return method_of(callable);
  if (PyCFunction_Check(callable))
    return builtin_of(reinterpret_cast<PyCFunctionObject*>(callable));
  const std::string name = text_attribute(callable, "__qualname__");
  if (name.empty()) return {.name = Py_TYPE(callable)->tp_name};
  return {.name = text_attribute(callable, "__module__") + "." + name,
          .takes_receiver = name.find('.') != std::string::npos};
}

[[gnu::noinline]] const Native& look_up(NativeTable& table, PyObject* callable, const void* key) {
  Native made = identify(callable);
  for (const std::string_view system : {"posix.", "nt."}) {
    if (made.name.starts_with(system)) made.name.replace(0, system.size(), "os.");
  }
  made.entry = table.find(made.name);
  const auto [at, is_new] = table.natives.try_emplace({made.name, made.unbound}, made);
  if (is_new) {
    Py_XINCREF(made.owner);
    Py_XINCREF(made.unbound);
  }
  // A closure may hold the program's objects, which must not be kept alive.
  const bool is_kept = key == callable;
  if (table.remembered.size() < kMostRemembered && made.name.find('<') == std::string::npos) {
    table.remembered[key] = {&at->second, Ref::borrow(is_kept ? callable : nullptr)};
  }
  return at->second;
}

// Whether `pkg.Alias.method` names this method, by a name that some module has for its class.
bool is_alias(std::string_view dotted, const Native& native) {
  if (native.owner == nullptr || last_part(dotted) != last_part(native.name)) return false;
  const std::string_view cls = dotted.substr(0, dotted.rfind('.'));
  PyObject* globals = module_globals(str_of(cls.substr(0, cls.rfind('.'))).get());
  return item_of(globals, str_of(last_part(cls)).get()) == as_object(native.owner);
}

}  // namespace

bool Native::is_lifted() const {
  return std::ranges::any_of(exclusions().lifted(), [this](const Rule* rule) {
    return list::matches(rule->entry.pattern, name) || is_alias(rule->entry.pattern, *this);
  });
}

bool is_native_function(PyObject* callable) {
  return is_descriptor(callable) || PyCFunction_Check(callable) || is_compiled_function(callable);
}

const Native& native_of(PyObject* callable) {
  const void* key = callable;
  if (Py_IS_TYPE(callable, &PyCFunction_Type) || Py_IS_TYPE(callable, &PyCMethod_Type)) {
    key = reinterpret_cast<PyCFunctionObject*>(callable)->m_ml;
  }
  auto& table = immortal<NativeTable>();
  const auto known = table.remembered.find(key);
  return known != table.remembered.end() ? *known->second.first : look_up(table, callable, key);
}

}  // namespace reprlint::native
