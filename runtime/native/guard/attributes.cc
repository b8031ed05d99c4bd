// Attributes, and the items of mappings, as the overlay has them.

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/types/record.h"

namespace reprlint::native {
namespace {

bool is_member(PyObject* found) {
  return found != nullptr && Py_IS_TYPE(found, &PyMemberDescr_Type);
}

bool has_setter(PyObject* found) {
  return found != nullptr && Py_TYPE(found)->tp_descr_set != nullptr;
}

// A property's `fget`, `fset` or `fdel`, unless its class has its own way with them.
Ref accessor_of(PyObject* found, PyObject* accessor, PyObject* method) {
  const bool is_property = found != nullptr && PyObject_TypeCheck(found, &PyProperty_Type) &&
                           !is_python_function(class_attribute(found, method));
  Ref function = is_property ? stored_attribute(found, accessor) : Ref();
  return function.get() != Py_None ? function : Ref();
}

// `name = property(attrgetter("_name"))`
Ref native_getter_of(PyObject* found) {
  Ref getter = accessor_of(found, names().fget, names().get);
  if (!getter || is_python_function(getter.get())) return {};
  // pybind11 makes properties of its getters, which are then trusted as any native getter is.
  const bool is_extensions =
      PyInstanceMethod_Check(getter.get()) ||
      (is_native_function(getter.get()) && native_of(getter.get()).entry == nullptr);
  return is_extensions ? Ref() : getter;
}

// The dict that holds the object's attributes, borrowed; null if it has none yet.
PyObject* fields_of(PyObject* owner) {
  if (PyType_Check(owner)) return own_dict(reinterpret_cast<PyTypeObject*>(owner));
  if (!is_thread_local(owner)) return instance_dict(owner);
  return or_raise(native_base(owner)->tp_getattro(owner, names().dict)).get();
}

// What the class or a base has under this name, as the repr has left them; borrowed.
PyObject* in_classes(const Watch& watch, PyTypeObject* type, PyObject* name) {
  PyObject* real = _PyType_Lookup(type, name);
  const std::span bases = items_of(type->tp_mro);
  const auto twin_of = [&watch](PyObject* base) {
    return watch.overlay.twin_of(own_dict(reinterpret_cast<PyTypeObject*>(base)));
  };
  if (std::ranges::none_of(bases, twin_of)) return real;
  for (PyObject* base : bases) {
    PyObject* twin = twin_of(base);
    PyObject* dict = twin != nullptr ? twin : own_dict(reinterpret_cast<PyTypeObject*>(base));
    if (dict == nullptr) return _PyType_Lookup(reinterpret_cast<PyTypeObject*>(base), name);
    if (PyObject* found = item_of(dict, name)) return found;
  }
  return nullptr;
}

Ref no_attribute(PyObject* owner, PyObject* name) {
  return Ref(PyErr_Format(PyExc_AttributeError, "'%s' object has no attribute '%U'",
                          Py_TYPE(owner)->tp_name, name));
}

Ref bound(PyObject* found, PyObject* instance, PyObject* cls) {
  const descrgetfunc get = Py_TYPE(found)->tp_descr_get;
  if (get == nullptr) return Ref::borrow(found);
  return Ref(call_python([=] { return get(found, instance, cls); }));
}

// Whether the overlay has `owner.name` otherwise than the program does.
bool is_overlaid(const Watch& watch, PyObject* owner, PyObject* name) {
  PyObject* found = class_attribute(owner, name);
  if (is_member(found)) return item_of(watch.overlay.slots_of(owner), name) != nullptr;
  if (in_classes(watch, Py_TYPE(owner), name) != found) return true;
  if (PyType_Check(owner)) {
    auto* type = reinterpret_cast<PyTypeObject*>(owner);
    return !has_setter(found) && in_classes(watch, type, name) != _PyType_Lookup(type, name);
  }
  PyObject* fields = has_setter(found) ? nullptr : fields_of(owner);
  PyObject* twin = watch.overlay.twin_of(fields);
  return twin != nullptr && item_of(twin, name) != item_of(fields, name);
}

// The usual lookup, for a name that is overlaid.
Ref overlaid_value(const Watch& watch, PyObject* owner, PyObject* name) {
  PyObject* found = in_classes(watch, Py_TYPE(owner), name);
  if (is_member(found)) {
    PyObject* slots = watch.overlay.slots_of(owner);
    PyObject* value = item_of(slots, name);
    return value != slots ? Ref::borrow(value) : no_attribute(owner, name);
  }
  if (!has_setter(found) && PyType_Check(owner)) {
    PyObject* own = in_classes(watch, reinterpret_cast<PyTypeObject*>(owner), name);
    if (own != nullptr) return bound(own, nullptr, owner);
  } else if (!has_setter(found)) {
    PyObject* fields = fields_of(owner);
    PyObject* twin = watch.overlay.twin_of(fields);
    if (PyObject* own = item_of(twin != nullptr ? twin : fields, name)) return Ref::borrow(own);
  }
  return found != nullptr ? bound(found, owner, as_object(Py_TYPE(owner)))
                          : no_attribute(owner, name);
}

// Whether the lookup is one that only goes through the object's own fields and its classes.
bool is_usual_lookup(PyObject* owner) {
  const getattrofunc lookup = native_base(owner)->tp_getattro;
  return PyType_Check(owner) || PyModule_Check(owner) || is_thread_local(owner) ||
         (lookup == PyBaseObject_Type.tp_getattro && !PyWeakref_CheckProxy(owner));
}

// `self.__dict__` is as new as `self`, unless it is shared.
void adopt_fields(Watch& watch, PyObject* owner) {
  if (PyType_Check(owner) || !is_new(watch, owner)) return;
  if (_PyObject_GetDictPtr(owner) != nullptr) or_raise(PyObject_GenericGetDict(owner, nullptr));
  PyObject* fields = instance_dict(owner);
  if (fields != nullptr && Py_REFCNT(fields) == 1) watch.overlay.adopt(fields);
}

// A setter in C may do anything, unless the class is one that the repr could have made.
void check_native_setter(Watch& watch, PyObject* owner, PyObject* setter, PyObject* name) {
  PyTypeObject* cls = Py_IS_TYPE(setter, &PyGetSetDescr_Type) ? PyDescr_TYPE(setter) : nullptr;
  const bool is_known =
      cls != nullptr && (PyType_Check(owner) || !native_of(as_object(cls)).is_refused() ||
                         native_base(owner) == &PyBaseObject_Type);
  if (!is_known || !may_change(watch, owner)) refuse({Reason::kBarrier, "sets " + utf8_of(name)});
}

Ref write_overlay(Watch& watch, PyObject* owner, PyObject* name, PyObject* value) {
  PyObject* found = class_attribute(owner, name);
  PyObject* dict = nullptr;
  if (is_member(found)) {
    const PyMemberDef* member = reinterpret_cast<PyMemberDescrObject*>(found)->d_member;
    if (member->type != T_OBJECT_EX || (member->flags & READONLY) != 0) {
      refuse({Reason::kBarrier, "sets " + utf8_of(name)});
    }
    if (value == nullptr && !load_attribute(watch, owner, name)) return {};
    watch.show(Observer::Sight::kStore, owner);
    dict = watch.overlay.own_slots(owner, running_libraries(watch));
    value = value != nullptr ? value : dict;
  } else {
    // The interpreter finds a special method without looking it up.
    if (PyType_Check(owner) && view_of(name).ends_with("__") &&
        (value == nullptr || value == Py_None || PyCallable_Check(value) != 0)) {
      refuse({Reason::kBarrier, "sets " + utf8_of(name)});
    }
    if (!PyType_Check(owner) && _PyObject_GetDictPtr(owner) != nullptr) {
      or_raise(PyObject_GenericGetDict(owner, nullptr));
    }
    PyObject* fields = fields_of(owner);
    if (fields == nullptr || !can_have_twin(fields)) return no_attribute(owner, name);
    dict = is_new(watch, fields) ? fields : twin_for_change(watch, fields);
    if (value == nullptr && item_of(dict, name) == nullptr) return no_attribute(owner, name);
  }
  const int status =
      value != nullptr ? PyDict_SetItem(dict, name, value) : PyDict_DelItem(dict, name);
  return status == 0 ? Ref::borrow(Py_None) : Ref();
}

}  // namespace

bool is_plain_load(Watch& watch, PyObject* owner, PyObject* name) {
  if (is_scalar(owner) || is_proxy(owner)) return true;
  // `array.T` makes an object, which only the slow way notes.
  const Conduct& conduct = conduct_of(owner);
  if (name == names().dict || conduct.has_unusual_lookup || conduct.view_of != nullptr ||
      Py_IS_TYPE(owner, &PySuper_Type) || native_getter_of(class_attribute(owner, name))) {
    return false;
  }
  return !watch.overlay.has_fields() ||
         (is_usual_lookup(owner) && !is_overlaid(watch, owner, name));
}

bool is_plain_store(Watch& watch, PyObject* owner, PyObject* name) {
  PyObject* found = class_attribute(owner, name);
  return Py_TYPE(owner)->tp_setattro == PyBaseObject_Type.tp_setattro &&
         (!has_setter(found) || is_member(found)) && is_new(watch, owner);
}

// `super().name` looks only in classes, and may find it in any of them.
void check_inherited(Watch& watch, PyObject* self, PyObject* name) {
  auto* type = PyType_Check(self) ? reinterpret_cast<PyTypeObject*>(self) : Py_TYPE(self);
  for (PyObject* base : items_of(type->tp_mro)) {
    PyObject* dict = own_dict(reinterpret_cast<PyTypeObject*>(base));
    PyObject* found = item_of(dict, name);
    PyObject* twin = watch.overlay.twin_of(dict);
    const bool differs = is_member(found) ? item_of(watch.overlay.slots_of(self), name) != nullptr
                                          : twin != nullptr && item_of(twin, name) != found;
    if (differs) refuse_to_miss(self);
    if (const Ref getter = native_getter_of(found))
      or_raise(call(watch, getter.get(), {self}).release());
  }
}

bool has_overlaid_fields(Watch& watch, PyObject* object) {
  return watch.overlay.has_fields() && (watch.overlay.slots_of(object) != nullptr ||
                                        watch.overlay.twin_of(fields_of(object)) != nullptr);
}

Ref load_attribute(Watch& watch, PyObject* owner, PyObject* name) {
  if (!PyUnicode_Check(name) || is_plain_load(watch, owner, name)) {
    return Ref(call_python([=] { return PyObject_GetAttr(owner, name); }));
  }
  const Ref hook = Ref::borrow(class_attribute(owner, names().getattr));
  Ref value = call_method(watch, class_attribute(owner, names().getattribute), {owner, name});
  if (value || !hook || PyErr_ExceptionMatches(PyExc_AttributeError) == 0) return value;
  PyErr_Clear();
  return call_method(watch, hook.get(), {owner, name});
}

Ref store_attribute(Watch& watch, PyObject* owner, PyObject* name, PyObject* value) {
  static PyObject* const set = intern("__setattr__");
  static PyObject* const remove = intern("__delattr__");
  if (value == nullptr) return call_method(watch, class_attribute(owner, remove), {owner, name});
  return call_method(watch, class_attribute(owner, set), {owner, name, value});
}

Ref read_field(Watch& watch, const Native& native, const Arguments& arguments) {
  static PyObject* const self_key = intern("__self__");
  PyObject* owner = arguments[0];
  PyObject* name = arguments[1];
  if (PyWeakref_CheckProxy(owner) && compat::weak_target(owner) != Py_None) {
    return load_attribute(watch, Ref::borrow(compat::weak_target(owner)).get(), name);
  }
  if (!view_of(name).starts_with("__") && owner != watch.task.subject) check_native_hazard(owner);
  if (name == names().dict) adopt_fields(watch, owner);
  if (const Ref getter = native_getter_of(class_attribute(owner, name))) {
    return call(watch, getter.get(), {owner});
  }
  if (Py_IS_TYPE(owner, &PySuper_Type)) {
    if (const Ref self = stored_attribute(owner, self_key))
      check_inherited(watch, self.get(), name);
  } else if (watch.overlay.has_fields()) {
    if (is_overlaid(watch, owner, name)) return overlaid_value(watch, owner, name);
    if (!is_usual_lookup(owner) && class_attribute(owner, name) == nullptr) {
      // A native proxy may pass the lookup on to an object that it holds.
      std::vector<Ref> parts;
      for_each_part(owner, [&parts](PyObject* part) { parts.push_back(Ref::borrow(part)); });
      for (const Ref& part : parts) {
        if (!is_scalar(part.get()) && is_overlaid(watch, part.get(), name))
          refuse_to_miss(part.get());
      }
    }
  }
  return invoke(native.unbound, arguments);
}

Ref write_field(Watch& watch, const Native& native, const Arguments& arguments) {
  static const std::pair setting(intern("fset"), intern("__set__"));
  static const std::pair deleting(intern("fdel"), intern("__delete__"));
  PyObject* owner = arguments[0];
  PyObject* name = arguments[1];
  PyObject* value = arguments[2];
  PyObject* found = class_attribute(owner, name);
  const auto [accessor, method] = value != nullptr ? setting : deleting;
  if (const Ref function = accessor_of(found, accessor, method)) {
    return call(watch, function.get(),
                value != nullptr ? Arguments{owner, value} : Arguments{owner});
  }
  if (has_setter(found) && !is_member(found)) {
    PyObject* setter = class_attribute(found, method);
    if (setter != nullptr && !is_python_function(setter) &&
        !PyObject_TypeCheck(found, &PyProperty_Type)) {
      check_native_setter(watch, owner, found, name);
      // `self.__dict__ = shared`: from now on its attributes are older than the repr.
      if (name == names().dict && value != nullptr && !is_new(watch, value))
        watch.overlay.disown(owner);
    }
  } else if (!is_new(watch, owner)) {
    const bool is_fixed =
        PyType_Check(owner) &&
        PyType_HasFeature(reinterpret_cast<PyTypeObject*>(owner), Py_TPFLAGS_IMMUTABLETYPE) != 0;
    if (!is_fixed) return write_overlay(watch, owner, name, value);
  }
  return invoke(native.unbound, arguments);
}

// `defaultdict.__missing__` stores, and the interpreter would call it unseen.
Ref read_item(Watch& watch, PyObject* mapping, PyObject* key) {
  static PyObject* const missing_key = intern("__missing__");
  if (Py_IS_TYPE(mapping, &PyDictProxy_Type)) {
    return Ref(PyObject_GetItem(proxy_for(mapping_behind(mapping)).get(), key));
  }
  PyObject* twin = watch.overlay.twin_of(mapping);
  PyObject* value = PyDict_GetItemWithError(twin != nullptr ? twin : mapping, key);
  if (value != nullptr || PyErr_Occurred() != nullptr) return Ref::borrow(value);
  if (PyObject* missing = class_attribute(mapping, missing_key)) {
    return call_method(watch, missing, {mapping, key});
  }
  PyErr_SetObject(PyExc_KeyError, or_raise(PyTuple_Pack(1, key)).get());
  return {};
}

}  // namespace reprlint::native
