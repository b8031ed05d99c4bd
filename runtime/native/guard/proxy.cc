#include "runtime/native/guard/proxy.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "runtime/native/guard/policy.h"

namespace reprlint::native {
namespace {

struct Proxy {
  PyObject base;
  vectorcallfunc call;
  PyObject* value;
  Gives gives;
};

constinit PyTypeObject* proxy_type = nullptr;

Ref prepared(Watch& watch, Use use, Ref value) {
  Ref other = prepare(watch, use, value.get());
  return other ? std::move(other) : std::move(value);
}

Ref given(Watch& watch, Gives gives, Ref value) {
  if (!value || is_scalar(value.get()) || is_proxy(value.get())) return value;
  switch (gives) {
    case Gives::kValuesForText:
      return prepared(watch, Use::kFormats, std::move(value));
    case Gives::kProxies:
      return proxy_for(value.get(), gives);
    case Gives::kItemsToRead:
      return prepared(watch, Use::kReads, std::move(value));
    case Gives::kItemsToDraw:
      note_result(watch, value.get());
      return prepared(watch, Use::kDraws, std::move(value));
    default:
      return value;
  }
}

// Returns `step(watch, value)`. A proxy that outlives its repr, inside a `map` say, does nothing.
template <typename Step>
PyObject* through(PyObject* self, Step step) {
  const Proxy& proxy = *reinterpret_cast<Proxy*>(self);
  Watch* watch = watches().find(PyThreadState_Get());
  if (watch == nullptr || watch->stopped) {
    PyErr_SetNone(cut_exception());
    return nullptr;
  }
  return take_step(*watch, [&] { return given(*watch, proxy.gives, step(*watch, proxy.value)); });
}

int status_of(PyObject* result) { return Ref(result) ? 0 : -1; }

Ref call_special(Watch& watch, PyObject* name, Arguments arguments) {
  if (PyObject* method = class_attribute(arguments[0], name)) {
    return call_method(watch, method, std::move(arguments));
  }
  PyErr_Format(PyExc_TypeError, "'%s' object has no %U", Py_TYPE(arguments[0])->tp_name, name);
  return {};
}

PyObject* proxy_call(PyObject* self, PyObject* const* values, size_t count, PyObject* keywords) {
  const Py_ssize_t all = PyVectorcall_NARGS(count) + (keywords != nullptr ? Py_SIZE(keywords) : 0);
  PyObject* result = through(self, [=](Watch& watch, PyObject* value) {
    return call(watch, value, {{values, static_cast<size_t>(all)}, keywords});
  });
  // `weakref.ref(value, callback)`: nobody is there to catch the cut, so it would be printed.
  const bool was_cut = result == nullptr && PyErr_ExceptionMatches(cut_exception()) != 0;
  if (!was_cut || all != 1 || !PyWeakref_Check(values[0]) ||
      compat::weak_target(values[0]) != Py_None)
    return result;
  PyErr_Clear();
  return Py_NewRef(Py_None);
}

PyObject* proxy_load(PyObject* self, PyObject* name) {
  return through(self,
                 [=](Watch& watch, PyObject* owner) { return load_attribute(watch, owner, name); });
}

int proxy_store(PyObject* self, PyObject* name, PyObject* value) {
  return status_of(through(self, [=](Watch& watch, PyObject* owner) {
    return store_attribute(watch, owner, name, value);
  }));
}

PyObject* proxy_load_item(PyObject* self, PyObject* key) {
  return through(self, [=](Watch& watch, PyObject* container) {
    return call_special(watch, names().getitem, {container, key});
  });
}

int proxy_store_item(PyObject* self, PyObject* key, PyObject* value) {
  static PyObject* const delitem = intern("__delitem__");
  return status_of(through(self, [=](Watch& watch, PyObject* container) {
    if (value == nullptr) return call_special(watch, delitem, {container, key});
    return call_special(watch, names().setitem, {container, key, value});
  }));
}

// A proxy that gives items was made once its value had been judged. Any other is a callback's.
PyObject* proxy_iterate(PyObject* self) {
  const Proxy& proxy = *reinterpret_cast<Proxy*>(self);
  return through(self, [&proxy](Watch& watch, PyObject* value) {
    const Ref source = proxy.gives >= Gives::kItems
                           ? Ref::borrow(value)
                           : prepared(watch, Use::kWraps, Ref::borrow(value));
    return proxy_for(or_raise(PyObject_GetIter(source.get())).get(),
                     std::max(proxy.gives, Gives::kItems));
  });
}

PyObject* proxy_next(PyObject* self) {
  return through(self, [](Watch& watch, PyObject* iterator) {
    spend(watch, 1);
    return Ref(call_python([iterator] { return PyIter_Next(iterator); }));
  });
}

template <PyObject* Names::* Method>
PyObject* proxy_text(PyObject* self) {
  return through(
      self, [](Watch& watch, PyObject* value) { return make_text(watch, value, names().*Method); });
}

PyObject* proxy_format(PyObject* self, PyObject* spec) {
  return through(self, [=](Watch& watch, PyObject* value) {
    return make_text(watch, value, names().format, spec);
  });
}

void free_proxy(PyObject* self) {
  PyObject* value = reinterpret_cast<Proxy*>(self)->value;
  PyObject_Free(self);
  Py_DECREF(proxy_type);
  Py_DECREF(value);
}

template <typename Function>
PyType_Slot slot(int number, Function* function) {
  return {number, reinterpret_cast<void*>(function)};
}

}  // namespace

bool prepare_proxies() {
  static PyMethodDef methods[] = {{"__format__", proxy_format, METH_O, nullptr}, {}};
  static PyMemberDef members[] = {
      {"__vectorcalloffset__", T_PYSSIZET, offsetof(Proxy, call), READONLY, nullptr}, {}};
  PyType_Slot slots[] = {slot(Py_tp_call, PyVectorcall_Call),
                         slot(Py_tp_getattro, proxy_load),
                         slot(Py_tp_setattro, proxy_store),
                         slot(Py_mp_subscript, proxy_load_item),
                         slot(Py_mp_ass_subscript, proxy_store_item),
                         slot(Py_tp_iter, proxy_iterate),
                         slot(Py_tp_iternext, proxy_next),
                         slot(Py_tp_repr, proxy_text<&Names::repr>),
                         slot(Py_tp_str, proxy_text<&Names::str>),
                         slot(Py_tp_dealloc, free_proxy),
                         {Py_tp_methods, static_cast<void*>(methods)},
                         {Py_tp_members, static_cast<void*>(members)},
                         {}};
  PyType_Spec spec{
      "reprlint._native.Proxy", sizeof(Proxy), 0,
      Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_HAVE_VECTORCALL,
      slots};
  proxy_type = reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&spec));
  return proxy_type != nullptr;
}

Ref proxy_for(PyObject* value, Gives gives) {
  if (is_proxy(value) && gives == Gives::kValues) return Ref::borrow(value);
  Ref made = or_raise(as_object(PyObject_New(Proxy, proxy_type)));
  auto* proxy = reinterpret_cast<Proxy*>(made.get());
  proxy->call = proxy_call;
  proxy->value = Py_NewRef(value);
  proxy->gives = gives;
  return made;
}

bool is_proxy(const PyObject* value) { return value->ob_type == proxy_type; }

PyObject* behind_proxy(PyObject* proxy) { return reinterpret_cast<Proxy*>(proxy)->value; }

}  // namespace reprlint::native
