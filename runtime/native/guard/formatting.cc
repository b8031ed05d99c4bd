// Native code that makes text of a container reaches all that is in it. So that is gone through
// first: to measure it, to show the overlay, and to keep listed values from being formatted.

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/types/placeholder.h"

namespace reprlint::native {
namespace {

// Whether the interpreter's repr of such a value has the reprs of its parts in it.
bool shows_its_parts(PyObject* value) {
  const Shape shape = record_of(native_base(value)).layout.shape;
  return shape >= Shape::kList && shape <= Shape::kSlice;
}

class TextWalk {
 public:
  explicit TextWalk(Watch& watch) : watch_(watch) {}

  // What is to be formatted in the value's place, or null.
  Ref visit(PyObject* value, bool is_receiver = false) {
    constexpr Py_ssize_t kShortestText = 2;  // with its comma
    const bool is_text = PyUnicode_Check(value) || PyBytes_Check(value);
    length_ += kShortestText + (is_text ? builtin_length(value) : 0);
    if (length_ > watch_.left.longest_text) refuse({Reason::kBudget});
    if (!path_.empty()) spend(watch_, 1);
    if (is_scalar(value) || is_proxy(value)) return {};
    if (is_receiver) {
      if (placeholder_if_listed(watch_, value)) refuse_to_rebuild(value);
    } else {
      const TypeRecord& record = record_of(Py_TYPE(value));
      if (record.listed || conduct_of(value).has_unusual_formatter) {
        if (needs_proxy(value)) return proxy_for(value);
      }
      if (is_python_function(class_attribute(value, names().repr))) return {};
    }
    if (shows_its_parts(value)) return visit_parts(value);
    if (!watch_.overlay.is_empty()) check_deep_read(watch_, value);
    return {};
  }

  Py_ssize_t length() const { return length_; }

 private:
  // A Python formatter of a listed value is answered when it is called.
  bool needs_proxy(PyObject* value) const {
    if (conduct_of(value).has_unusual_formatter) return true;
    TypeRecord& record = record_of(Py_TYPE(value));
    return record.python_repr == nullptr && value != watch_.task.subject &&
           listed_why(value, record);
  }

  [[noreturn]] void refuse_to_rebuild(PyObject* value) {
    if (!record_of(Py_TYPE(value)).listed) refuse_to_miss(value);
    refuse({Reason::kNested, record_of(Py_TYPE(value)).name});
  }

  Ref visit_parts(PyObject* value) {
    if (std::ranges::find(path_, value) != path_.end()) {
      has_cycle_ = true;
      return {};
    }
    constexpr size_t kDeepest = 1000;
    if (path_.size() == kDeepest || stack_left(watch_.stack_floor) == 0)
      refuse({Reason::kRecursion});
    PyObject* twin = watch_.overlay.twin_of(value);
    const Ref shown = Ref::borrow(twin != nullptr ? twin : value);
    path_.push_back(value);
    // The reprs of these three do not name the class, so a copy will do even for a subclass.
    const PyTypeObject* base = native_base(value);
    Ref other;
    if (base == &PyList_Type || base == &PyTuple_Type) {
      other = visit_items(shown.get());
    } else if (base == &PyDict_Type) {
      other = visit_values(shown.get());
    } else {
      if (twin != nullptr && Py_TYPE(twin) != Py_TYPE(value)) refuse_to_miss(value);
      visit_unchanged(shown.get());
    }
    path_.pop_back();
    if (!other && twin != nullptr) other = shown;
    // A copy is not inside itself, so the `...` would come one level late.
    if (other && has_cycle_) refuse_to_miss(value);
    return other;
  }

  Ref visit_items(PyObject* sequence) {
    Ref copy;
    for (Py_ssize_t at = 0; at < Py_SIZE(sequence); ++at) {
      const Ref item = Ref::borrow(items_of(sequence)[static_cast<size_t>(at)]);
      Ref other = item ? visit(item.get()) : Ref();
      if (!other) continue;
      if (!copy) {
        copy = or_raise(PyList_New(0));
        for (PyObject* each : items_of(sequence)) PyList_Append(copy.get(), each);
      }
      if (PyList_SetItem(copy.get(), at, other.release()) != 0) throw Raised();
    }
    return copy && PyTuple_Check(sequence) ? or_raise(PyList_AsTuple(copy.get())) : copy;
  }

  Ref visit_values(PyObject* dict) {
    Ref copy;
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value) != 0;) {
      const Ref kept_key = Ref::borrow(key);
      const Ref other = visit(Ref::borrow(value).get());
      if (visit(key) || (other && !PyDict_CheckExact(dict))) refuse_to_rebuild(other ? value : key);
      if (other && !copy) copy = or_raise(PyDict_Copy(dict));
      if (other && PyDict_SetItem(copy.get(), key, other.get()) != 0) throw Raised();
    }
    return copy;
  }

  // For a container that we cannot copy with other parts. A namespace's parts are its dict's.
  void visit_unchanged(PyObject* container) {
    std::vector<Ref> parts;
    for_each_part(container, [&parts](PyObject* part) { parts.push_back(Ref::borrow(part)); });
    const bool is_error = PyExceptionInstance_Check(container);
    for (const Ref& part : parts) {
      if (is_error && !PyTuple_Check(part.get())) continue;
      if (visit(part.get())) refuse_to_rebuild(part.get());
    }
  }

  Watch& watch_;
  std::vector<const PyObject*> path_;
  Py_ssize_t length_ = 0;
  bool has_cycle_ = false;
};

}  // namespace

Ref prepare_for_text(Watch& watch, PyObject* value, bool is_receiver) {
  TextWalk walk(watch);
  Ref other = walk.visit(value, is_receiver);
  spend_on_text(watch, walk.length());
  return other;
}

Ref make_text(Watch& watch, PyObject* value, PyObject* method, PyObject* spec) {
  if (Ref text = placeholder_if_listed(watch, value)) return text;
  const auto is_inherited = [value](PyObject* name) {
    return class_attribute(value, name) == _PyType_Lookup(&PyBaseObject_Type, name);
  };
  if (method == names().format && is_inherited(method) && builtin_length(spec) == 0) {
    method = names().str;
  }
  if (method == names().str && is_inherited(method)) method = names().repr;
  PyObject* found = class_attribute(value, method);
  // A native class may set its slot once it is ready, and leave `__repr__` as it was.
  if (method == names().repr && Py_IS_TYPE(found, &PyWrapperDescr_Type) &&
      PyDescr_TYPE(found) == Py_TYPE(value) &&
      reinterpret_cast<PyWrapperDescrObject*>(found)->d_wrapped !=
          reinterpret_cast<void*>(Py_TYPE(value)->tp_repr) &&
      !prepare_for_text(watch, value, /*is_receiver=*/true)) {
    return Ref(call_python([value] { return PyObject_Repr(value); }));
  }
  Ref text = call_method(watch, found,
                         method == names().format ? Arguments{value, spec} : Arguments{value});
  if (!text || PyUnicode_Check(text.get())) return text;
  return Ref(PyErr_Format(PyExc_TypeError, "%U returned non-string", method));
}

// Nothing old can change, so no cache can keep this text.
Ref placeholder_if_listed(Watch& watch, PyObject* value) {
  TypeRecord& record = record_of(Py_TYPE(value));
  if (!record.listed || value == watch.task.subject) return {};
  const Pin pin(record);
  const Why why = listed_why(value, record);
  if (!why) return {};
  journal::hid(record, why);
  std::string facts;
  add_stored_fields(value, record, facts);
  Ref text = str_of(placeholder(value, record, why, facts));
  if (!text) throw std::bad_alloc();
  return text;
}

}  // namespace reprlint::native
