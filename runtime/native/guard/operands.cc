// What native code may be given. It runs with no check, so each operand is judged beforehand, as
// deeply as that code will reach.

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "runtime/native/guard/code.h"
#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/types/naming.h"
#include "runtime/native/types/record.h"

namespace reprlint::native {
namespace {

bool is_builtin_container(PyObject* value) {
  return PyList_CheckExact(value) || PyTuple_CheckExact(value) || PyDict_CheckExact(value) ||
         PyAnySet_CheckExact(value);
}

// Whether native code that is given this reaches what it holds. Through an instance of a Python
// class, or a function, or a generator, only Python code does, and that is checked.
bool is_transparent(PyObject* value) {
  return native_base(value) != &PyBaseObject_Type && !PyType_Check(value) &&
         !PyModule_Check(value) && !PyFunction_Check(value) && !PyGen_Check(value) &&
         !PyFrame_Check(value) && !PyTraceBack_Check(value) && !PyCFunction_Check(value);
}

// Calls `visit` for the value, and for the parts of each object for which that returns true.
template <typename Visit>
void walk(Watch& watch, PyObject* root, Visit visit) {
  std::vector<Ref> pending{Ref::borrow(root)};
  std::unordered_set<const PyObject*> entered;
  while (!pending.empty()) {
    const Ref value = std::move(pending.back());
    pending.pop_back();
    if (!visit(value.get()) || !is_transparent(value.get()) ||
        !entered.insert(value.get()).second) {
      continue;
    }
    spend_on_items(watch, 2 + std::max<Py_ssize_t>(builtin_length(value.get()), 0));
    for_each_part(value.get(), [&pending](PyObject* part) {
      if (!is_scalar(part)) pending.push_back(Ref::borrow(part));
    });
  }
}

// The value's twin, if it has one. An iterator, a view or a proxy cannot be turned to a twin.
Ref as_repr_left_it(Watch& watch, PyObject* value) {
  if (PyObject* twin = watch.overlay.twin_of(value)) {
    if (Py_TYPE(twin) != Py_TYPE(value)) refuse_to_miss(value);
    return Ref::borrow(twin);
  }
  if (PyTuple_Check(value) || can_have_twin(value) || !is_transparent(value) ||
      !watch.overlay.may_have_missed_a_twin(value)) {
    return {};
  }
  walk(watch, value, [&watch](PyObject* part) {
    if (watch.overlay.twin_of(part) != nullptr) refuse_to_miss(part);
    return !can_have_twin(part) && !PyFrozenSet_Check(part);
  });
  return {};
}

// For `copy.copy(self)` after `self.memo = ...`: an instance whose `__dict__` is the twin.
Ref double_of(Watch& watch, PyObject* value) {
  PyTypeObject* type = Py_TYPE(value);
  PyObject* fields = watch.overlay.twin_of(instance_dict(value));
  // Anything beyond a list of weak references is some slot, or native state.
  const size_t bare = sizeof(PyObject) + (type->tp_weaklistoffset > 0 ? sizeof(void*) : 0);
  if (fields == nullptr || std::cmp_not_equal(type->tp_basicsize, bare) ||
      type->tp_finalize != nullptr) {
    refuse_to_miss(value);
  }
  Ref made = or_raise(type->tp_alloc(type, 0));
  if (PyObject_GenericSetDict(made.get(), fields, nullptr) != 0) throw Raised();
  return made;
}

void check_special_methods(Watch& watch, PyObject* value) {
  check_native_hazard(value);
  if (PyObject* method = conduct_of(value).unusual_method) {
    Arguments arguments{value};
    vet_method(watch, method, arguments);
  }
}

// `list(self.rows)` is refused before it starts: an exception inside a generator would close it.
void check_draw(Watch& watch, PyObject* value) {
  for (PyObject* name : {names().next, names().iter}) {
    PyObject* method = class_attribute(value, name);
    if (method == nullptr || !Py_IS_TYPE(method, &PyWrapperDescr_Type)) continue;
    Arguments arguments{value};
    vet_method(watch, method, arguments);
  }
}

// An iterator may be endless, and its items are known only as they come.
Ref screened(Watch& watch, Use use, PyObject* value) {
  static PyObject* const keys = intern("keys");
  if (use == Use::kConsumes) {
    const bool is_iterable = Py_TYPE(value)->tp_iter != nullptr || PySequence_Check(value) != 0;
    if (!is_iterable || PyType_Check(value) || class_attribute(value, keys) != nullptr) return {};
    return proxy_for(value, Gives::kItemsToDraw);
  }
  const bool is_counted =
      !is_transparent(value) && (use == Use::kDraws || watch.overlay.is_empty());
  if (PyIter_Check(value) == 0 || is_counted || is_proxy(value)) return {};
  return proxy_for(value, use == Use::kSorts ? Gives::kItemsToRead : Gives::kItems);
}

Py_ssize_t known_length(PyObject* value) {
  if (!PyRange_Check(value)) return std::max<Py_ssize_t>(builtin_length(value), 0);
  const Py_ssize_t length = PyObject_Size(value);
  if (length < 0) PyErr_Clear();
  return length < 0 ? PY_SSIZE_T_MAX : length;
}

}  // namespace

bool is_new(const Watch& watch, PyObject* value) {
  // Such a generator is not held, so it ends when it would without the guard.
  if (PyGen_CheckExact(value)) {
    const Ref code(as_object(compat::running_code_of(value)));
    if (code && is_checked_copy(reinterpret_cast<PyCodeObject*>(code.get()))) return true;
  }
  return watch.overlay.is_new(value);
}

bool may_change(const Watch& watch, PyObject* value) {
  for (Ref part = Ref::borrow(value); part.get() != Py_None;) {
    if (!is_new(watch, part.get())) return false;
    PyObject* whole = conduct_of(part.get()).view_of;
    if (whole == nullptr) break;
    PyObject* getter = _PyType_Lookup(native_base(part.get()), whole);
    if (getter == nullptr || Py_TYPE(getter)->tp_descr_get == nullptr) return false;
    part = or_raise(Py_TYPE(getter)->tp_descr_get(getter, part.get(), nullptr));
  }
  return true;
}

Ref prepare(Watch& watch, Use use, PyObject* value) {
  if (use == Use::kFormats) return prepare_for_text(watch, value);
  if (use == Use::kKeeps || is_scalar(value) || is_proxy(value)) return {};
  if (!is_builtin_container(value)) {
    check_special_methods(watch, value);
    if (use >= Use::kWraps) check_draw(watch, value);
  }
  Ref twin;
  if (!watch.overlay.is_empty()) {
    twin = as_repr_left_it(watch, value);
    if (use == Use::kInspects && has_overlaid_fields(watch, value)) return double_of(watch, value);
    if (twin) value = twin.get();
    if (use == Use::kReads || use == Use::kSorts) check_deep_read(watch, value);
  }
  if (use < Use::kDraws) return twin;
  spend_on_items(watch, known_length(value));
  Ref iterator = screened(watch, use, value);
  return iterator ? std::move(iterator) : std::move(twin);
}

void check_native_hazard(PyObject* value) {
  if (!conduct_of(value).is_native_hazard) return;
  TypeRecord& record = record_of(Py_TYPE(value));
  if (listed_why(value, record))
    refuse({Reason::kBarrier, "uses " + std::string(last_part(record.name))});
}

void check_deep_read(Watch& watch, PyObject* value) {
  walk(watch, value, [&watch](PyObject* part) {
    if (watch.overlay.twin_of(part) != nullptr) refuse_to_miss(part);
    return true;
  });
}

void hand_over(Watch& watch, PyObject* value) {
  if (is_scalar(value)) return;
  if (watch.overlay.has_fields() && has_overlaid_fields(watch, value)) refuse_to_miss(value);
  walk(watch, value, [&watch](PyObject* part) {
    if (watch.overlay.twin_of(part) != nullptr) refuse_to_miss(part);
    if (conduct_of(part).trusted != nullptr) return false;
    if (!is_builtin_container(part)) check_draw(watch, part);
    if (is_native_function(part)) {
      const Native& native = native_of(part);
      if (native.is_refused() || native.entry->changes.positions != 0) refuse(native.why());
    }
    return true;
  });
}

PyObject* twin_for_change(Watch& watch, PyObject* container) {
  const bool is_first = !watch.overlay.has_own_twin(container);
  if (is_first) {
    // The interpreter reads these two wherever it pleases.
    if (container == PyEval_GetBuiltins() || container == PyImport_GetModuleDict()) {
      refuse({Reason::kBarrier, "changes the interpreter"});
    }
    spend_on_items(watch, std::max<Py_ssize_t>(builtin_length(container), 0));
  }
  watch.show(Observer::Sight::kStore, container);
  PyObject* before = watch.overlay.twin_of(container);
  PyObject* twin = watch.overlay.own_twin(container, running_libraries(watch));
  if (is_first && PyDict_CheckExact(container)) {
    watch.any_caller([=](Frame* frame) {
      PyCodeObject* code = compat::code_of(frame);
      const bool has_it = frame->f_globals == container || frame->f_globals == before;
      if (has_it && is_checked_copy(code)) refit(frame, code, twin);
      return false;
    });
  }
  return twin;
}

catalog::Libraries running_libraries(const Watch& watch) {
  return watch.innermost != watch.base ? record_of(watch.innermost).libraries : 0;
}

void refuse_to_miss(PyObject* value) {
  refuse({Reason::kBarrier, "changes " + std::string(last_part(Py_TYPE(value)->tp_name))});
}

}  // namespace reprlint::native
