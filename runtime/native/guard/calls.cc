// Calls. A Python function is checked as it runs. A native is looked up in the catalog.

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/helpers.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/types/exclusions.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

using catalog::As;

constexpr int kStepsInANativeCall = 4;

bool is_among(const catalog::Places& places, const Arguments& arguments, size_t at) {
  constexpr size_t kMostPositions = 32;
  const size_t positional = arguments.positional();
  if (at < positional) return at < kMostPositions && (places.positions >> at & 1U) != 0;
  return places.keywords.has(view_of(items_of(arguments.keywords)[at - positional]));
}

// The twin of a subclass's instance is of the builtin class, so only that class's methods take it.
bool is_builtins_own(const Native& native, PyObject* receiver) {
  return native.owner != nullptr && PyType_IsSubtype(native_base(receiver), native.owner) != 0;
}

// Returns the twin that is to be changed instead, or null.
Ref prepare_change(Watch& watch, const Native& native, PyObject* value, bool is_receiver) {
  // `generator.throw(KeyError)` changes only the instance that it makes.
  if (is_scalar(value) || value == Py_Ellipsis || (!is_receiver && PyExceptionClass_Check(value)))
    return {};
  if (PyTuple_CheckExact(value)) {  // `out=(array,)`
    const auto is_old = [&watch](PyObject* item) {
      return !is_scalar(item) && !may_change(watch, item);
    };
    if (std::ranges::none_of(items_of(value), is_old)) return {};
  } else if (may_change(watch, value)) {
    // `csv.writer(SimpleNamespace(write=rows.append))`
    const auto is_data = [](std::string_view, PyObject* field) {
      return !PyCFunction_Check(field) || !native_of(field).takes_receiver;
    };
    if (is_receiver || for_each_field(value, is_data)) return {};
  } else if (can_have_twin(value) && (is_receiver ? is_builtins_own(native, value)
                                                  : Py_TYPE(value) == native_base(value))) {
    return Ref::borrow(twin_for_change(watch, value));
  }
  Why why = native.why();
  if (native.entry->does.empty()) {
    why.detail = (PyIter_Check(value) != 0 ? "consumes " : "changes ") +
                 std::string(last_part(Py_TYPE(value)->tp_name));
  }
  refuse(std::move(why));
}

// A subclass is added to its bases' `__subclasses__()`, which may be some registry.
void check_bases(const Native& native, const Arguments& arguments) {
  const auto is_programs = [](PyObject* base) {
    return PyType_Check(base) &&
           PyType_HasFeature(reinterpret_cast<PyTypeObject*>(base), Py_TPFLAGS_IMMUTABLETYPE) == 0;
  };
  for (size_t at = 1; at < arguments.positional(); ++at) {
    PyObject* given = arguments[at];
    if (PyTuple_Check(given) ? std::ranges::any_of(items_of(given), is_programs)
                             : is_programs(given)) {
      refuse(native.why());
    }
  }
}

bool is_told_not_to_wait(const Arguments& arguments) {
  const catalog::Places blocking{1U << 1U, {"blocking block"}};
  for (size_t at = 0; at < arguments.values.size(); ++at) {
    PyObject* flag = arguments.values[at].get();
    if (is_among(blocking, arguments, at)) return PyLong_Check(flag) && PyObject_IsTrue(flag) == 0;
  }
  return false;
}

// A loan is recorded before the call, so `lock.release(1)` would leave the lock held.
void check_lock_call(const Native& native, const Arguments& arguments) {
  const size_t count = native.name.ends_with("__exit__") ? 4 : 1;
  const auto is_option = [](const Ref& value) { return is_scalar(value.get()); };
  const bool fits = native.name.find(".acquire") != std::string::npos
                        ? std::ranges::all_of(std::span(arguments.values).subspan(1), is_option)
                        : arguments.values.size() == count && arguments.positional() == count;
  if (!fits) refuse(native.why());
}

// `len(rows)`, for a subclass of `list` that leaves `__len__` as it is.
bool measures_as_builtin(const Native& native, PyObject* value) {
  static PyObject* const name = intern("__len__");
  return native.name == "builtins.len" &&
         _PyType_Lookup(Py_TYPE(value), name) == _PyType_Lookup(native_base(value), name);
}

// What a native needs of the guard, beyond the care of its arguments.
void arrange(Watch& watch, const Native& native, Arguments& arguments) {
  PyObject* self = arguments[0];
  switch (native.entry->as) {
    case As::kUseDecimalContext:
      watch.loans.copy_context();
      if (watch.loans.wants_decimal_context()) {
        watch.overlay.adopt(ask_helper(watch, "copy_decimal_context", {}).get());
      }
      return;
    case As::kSetContext:
      return watch.loans.copy_context();
    case As::kTakeLock:
      if (self == nullptr) return;
      check_lock_call(native, arguments);
      if (!watch.loans.take_lock(arguments) && !is_told_not_to_wait(arguments))
        refuse(native.why());
      if (!is_new(watch, self)) watch.show(Observer::Sight::kLock, self);
      return;
    case As::kReleaseLock:
      if (self == nullptr) return;
      check_lock_call(native, arguments);
      if (!watch.loans.release_lock(self) && !is_new(watch, self)) refuse(native.why());
      return;
    case As::kUseOwnView:
      if (self != nullptr && !is_new(watch, self)) refuse(native.why());
      return;
    case As::kStoreSlice:
      if (arguments[2] != nullptr && PySlice_Check(arguments[1])) {
        if (Ref other = prepare(watch, Use::kDraws, arguments[2]))
          arguments.values[2] = std::move(other);
      }
      return;
    case As::kMakeClass:
      return check_bases(native, arguments);
    case As::kFillFields:
      for (Ref& value : std::span(arguments.values).subspan(self != nullptr ? 1 : 0)) {
        if (!is_scalar(value.get())) value = proxy_for(value.get(), Gives::kProxies);
      }
      return;
    default:
      return;
  }
}

Ref prepare_argument(Watch& watch, const Native& native, const Arguments& arguments, size_t at) {
  const catalog::Native& entry = *native.entry;
  PyObject* value = arguments.values[at].get();
  const bool is_receiver = at == 0 && native.takes_receiver;
  if (is_among(entry.calls, arguments, at) && PyCallable_Check(value) != 0) return proxy_for(value);
  if (is_among(entry.changes, arguments, at)) {
    Ref twin = prepare_change(watch, native, value, is_receiver);
    if (entry.use == Use::kReads && !watch.overlay.is_empty())
      check_deep_read(watch, twin ? twin.get() : value);
    return twin;
  }
  if (is_receiver && entry.use == Use::kFormats) return prepare_for_text(watch, value, is_receiver);
  if (is_receiver && entry.use == Use::kPeeks && can_have_twin(value) &&
      is_builtins_own(native, value)) {
    return Ref::borrow(watch.overlay.twin_of(value));
  }
  if (PyObject* twin = entry.use == Use::kPeeks ? watch.overlay.twin_of(value) : nullptr) {
    if (measures_as_builtin(native, value)) return Ref::borrow(twin);
  }
  // The unusual method would be this very one.
  if (is_receiver && (watch.overlay.is_empty() || entry.as == As::kUseDecimalContext) &&
      entry.use <= Use::kReads) {
    return {};
  }
  // `table.keys().__and__(rows)`: whatever reads an iterator may as well draw from it.
  if (entry.use == Use::kReads && !is_receiver && PyIter_Check(value) != 0) {
    return prepare(watch, Use::kSorts, value);
  }
  const bool is_used = entry.use == Use::kPeeks || entry.use == Use::kInspects
                           ? at == 0 || entry.use == Use::kInspects
                           : entry.use != Use::kConsumes || at < arguments.positional();
  return is_used ? prepare(watch, entry.use, value) : Ref();
}

Ref without_attribute_error(Ref value, PyObject* fallback) {
  if (value || fallback == nullptr || PyErr_ExceptionMatches(PyExc_AttributeError) == 0)
    return value;
  PyErr_Clear();
  return Ref::borrow(fallback);
}

Ref construct(Watch& watch, PyTypeObject* cls, Arguments arguments);

// For a native whose step the guard takes itself. The arguments have the usual count and kinds.
Ref take_over(Watch& watch, const Native& native, Arguments arguments) {
  PyObject* owner = arguments[0];
  switch (native.entry->as) {
    case As::kLoadAttribute:
      return read_field(watch, native, arguments);
    case As::kStoreAttribute:
      return write_field(watch, native, arguments);
    case As::kGetattr:
      return without_attribute_error(load_attribute(watch, owner, arguments[1]), arguments[2]);
    case As::kHasattr: {
      Ref value = load_attribute(watch, owner, arguments[1]);
      return value ? Ref::borrow(Py_True) : without_attribute_error({}, Py_False);
    }
    case As::kSetattr:
      return store_attribute(watch, owner, arguments[1], arguments[2]) ? Ref::borrow(Py_None)
                                                                       : Ref();
    case As::kLoadItem:
      return read_item(watch, owner, arguments[1]);
    default:
      const Ref cls = arguments.take_first();
      return construct(watch, reinterpret_cast<PyTypeObject*>(cls.get()), std::move(arguments));
  }
}

// If not, the native raises a TypeError.
bool is_well_formed(const Native& native, const Arguments& arguments) {
  if (arguments[0] == nullptr) return false;
  if (native.owner != nullptr && !PyObject_TypeCheck(arguments[0], native.owner)) return false;
  if (native.entry->as == As::kConstruct) return true;
  const size_t least = last_part(native.name).find("setattr") != std::string_view::npos ? 3 : 2;
  const size_t most = native.entry->as == As::kGetattr ? 3 : least;
  return arguments.keywords == nullptr && arguments.values.size() >= least &&
         arguments.values.size() <= most &&
         (native.entry->as == As::kLoadItem || PyUnicode_Check(arguments[1]));
}

void check_allowed(Watch& watch, const Native& native, const Arguments& arguments) {
  if (native.is_refused() ||
      (!native.entry->unless.empty() &&
       ask_helper(watch, native.entry->unless, arguments).get() != Py_False)) {
    refuse(native.why());
  }
}

// `self` is what `callable` is bound to, if it is a method of an instance.
Ref call_native(Watch& watch, const Native& native, PyObject* callable, PyObject* self,
                Arguments arguments) {
  if (native.is_lifted()) return invoke(callable, arguments);
  if (self != nullptr) arguments.prepend(self);
  if (native.is_refused() || !native.entry->stand_in.empty()) {
    check_allowed(watch, native, arguments);
    Ref result = call(watch, helper_named(native.entry->stand_in), std::move(arguments));
    if (watch.stopped.reason == Reason::kBarrier && !native.entry->does.empty())
      watch.stopped = native.why();
    return result;
  }
  if (native.entry->as >= As::kLoadAttribute) {
    if (is_well_formed(native, arguments)) return take_over(watch, native, std::move(arguments));
  } else {
    const Ref first = Ref::borrow(arguments[0]);
    vet(watch, native, arguments);
    if (first.get() != arguments[0] && native.takes_receiver && native.unbound != nullptr) {
      Ref result = invoke(native.unbound, arguments);
      return result.get() == arguments[0] ? first : result;
    }
  }
  if (self != nullptr) arguments.take_first();
  Ref result = invoke(callable, arguments);
  if (native.entry->as == As::kMakeClass && result && Py_IS_TYPE(result.get(), &PyType_Type)) {
    watch.overlay.adopt(result.get());  // a class refers to itself
  }
  return result;
}

// A class's entry covers its `__new__` and its `__init__`. Both take a receiver as well.
Ref call_constructor(Watch& watch, PyObject* method, PyTypeObject* owner, Arguments arguments) {
  const Native& native = native_of(as_object(owner));
  if (owner == &PyBaseObject_Type || arguments[0] == nullptr || native.is_lifted()) {
    return invoke(method, arguments);
  }
  const Ref receiver = arguments.take_first();
  const bool is_init = Py_IS_TYPE(method, &PyWrapperDescr_Type);
  if (is_init && !is_new(watch, receiver.get())) refuse_to_miss(receiver.get());
  // `dict.__new__` leaves its arguments to `__init__`.
  if (is_init || owner->tp_init == PyBaseObject_Type.tp_init || owner == &PyType_Type ||
      native.is_refused()) {
    vet(watch, native, arguments);
  }
  arguments.prepend(receiver.get());
  Ref result = invoke(method, arguments);
  if (owner == &PyType_Type && result && !is_init) watch.overlay.adopt(result.get());
  return result;
}

// The class whose native `__new__` makes instances of `cls`; null if that is written in Python.
PyTypeObject* allocator_of(PyTypeObject* cls) {
  PyObject* make = _PyType_Lookup(cls, names().make);
  if (make == nullptr || !PyCFunction_Check(make)) return nullptr;
  for (PyTypeObject* base = cls;; base = base->tp_base) {
    make = _PyType_Lookup(base, names().make);
    if (PyCFunction_Check(make) && PyCFunction_GET_SELF(make) == as_object(base)) return base;
  }
}

// `type.__call__`, in two steps, so that `__init__` is known to be given a new object or an old
// one.
Ref construct(Watch& watch, PyTypeObject* cls, Arguments arguments) {
  if (cls == &PyType_Type && arguments.values.size() == 1) return invoke(as_object(cls), arguments);
  if (cls->tp_new == nullptr) return invoke(as_object(cls), arguments);
  if (own_dict(cls) == nullptr || PyType_HasFeature(cls, Py_TPFLAGS_IMMUTABLETYPE) != 0) {
    return call_native(watch, native_of(as_object(cls)), as_object(cls), nullptr,
                       std::move(arguments));
  }
  // `!socket.socket.__init__ barrier` is to allow the `__new__` that comes before it too.
  const PyFunctionObject* init = as_function(_PyType_Lookup(cls, names().init));
  if (init != nullptr && !exclusions().lifted().empty() &&
      exclusions().barrier_of(init).is_lifted) {
    return invoke(as_object(cls), arguments);
  }
  PyTypeObject* allocator = allocator_of(cls);
  Arguments with_class = arguments;
  with_class.prepend(as_object(cls));
  const Ref make = allocator != nullptr ? Ref::borrow(_PyType_Lookup(allocator, names().make))
                                        : or_raise(PyObject_GetAttr(as_object(cls), names().make));
  Ref made = call(watch, make.get(), std::move(with_class));
  if (!made || !PyObject_TypeCheck(made.get(), cls)) return made;
  arguments.prepend(made.get());
  const Ref result =
      call_method(watch, class_attribute(made.get(), names().init), std::move(arguments));
  if (result && result.get() != Py_None) {
    return Ref(PyErr_Format(PyExc_TypeError, "__init__() should return None"));
  }
  return result ? made : Ref();
}

Ref dispatch(Watch& watch, PyObject* callable, Arguments arguments) {
  static PyTypeObject* const bound_slot =
      Py_TYPE(Ref(PyObject_GetAttr(Py_None, names().repr)).get());
  if (PyFunction_Check(callable)) {
    watch.calls_directly = true;
    return invoke(callable, arguments);
  }
  if (PyMethod_Check(callable) || Py_IS_TYPE(callable, bound_slot)) {
    // The parts of either are the function and then its object.
    for_each_part(callable, [&, count = 0](PyObject* part) mutable {
      count++ == 0 ? void(callable = part) : arguments.prepend(part);
    });
    return call(watch, callable, std::move(arguments));
  }
  if (PyInstanceMethod_Check(callable) || is_proxy(callable)) {
    PyObject* inner =
        is_proxy(callable) ? behind_proxy(callable) : PyInstanceMethod_GET_FUNCTION(callable);
    return call(watch, inner, std::move(arguments));
  }
  if (PyType_Check(callable) && Py_TYPE(callable)->tp_call == PyType_Type.tp_call) {
    return construct(watch, reinterpret_cast<PyTypeObject*>(callable), std::move(arguments));
  }
  if (!is_native_function(callable)) {
    PyObject* method = class_attribute(callable, names().call);
    if (method == nullptr) return invoke(callable, arguments);
    arguments.prepend(callable);
    return call_method(watch, method, std::move(arguments));
  }
  PyObject* self = PyCFunction_Check(callable) ? PyCFunction_GET_SELF(callable) : nullptr;
  if (self != nullptr && PyType_Check(self) &&
      callable == _PyType_Lookup(reinterpret_cast<PyTypeObject*>(self), names().make)) {
    return call_constructor(watch, callable, reinterpret_cast<PyTypeObject*>(self),
                            std::move(arguments));
  }
  if (Py_IS_TYPE(callable, &PyWrapperDescr_Type) && PyDescr_NAME(callable) == names().init) {
    return call_constructor(watch, callable, PyDescr_TYPE(callable), std::move(arguments));
  }
  const Native& native = native_of(callable);
  return call_native(watch, native, callable, native.takes_receiver ? self : nullptr,
                     std::move(arguments));
}

}  // namespace

Arguments::Arguments(std::initializer_list<PyObject*> positional)
    : Arguments({positional.begin(), positional.size()}, nullptr) {}

Arguments::Arguments(std::span<PyObject* const> all, PyObject* names) : keywords(names) {
  values.reserve(all.size() + 1);
  for (PyObject* value : all) values.push_back(Ref::borrow(value));
}

Ref Arguments::take_first() {
  Ref first = std::move(values.front());
  values.erase(values.begin());
  return first;
}

Ref invoke(PyObject* callable, const Arguments& arguments) {
  static_assert(sizeof(Ref) == sizeof(void*));
  const auto* values = reinterpret_cast<PyObject* const*>(arguments.values.data());
  return Ref(call_python([&] {
    return PyObject_Vectorcall(callable, values, arguments.positional(), arguments.keywords);
  }));
}

Ref call(Watch& watch, PyObject* callable, Arguments arguments) {
  if (stack_left(watch.stack_floor) == 0) refuse({Reason::kRecursion});
  spend(watch, kStepsInANativeCall);
  const Ref kept = Ref::borrow(callable);
  Ref result = dispatch(watch, callable, std::move(arguments));
  if (result) note_result(watch, result.get());
  return result;
}

Ref call_method(Watch& watch, PyObject* method, Arguments arguments) {
  if (PyType_HasFeature(Py_TYPE(method), Py_TPFLAGS_METHOD_DESCRIPTOR) != 0) {
    return call(watch, method, std::move(arguments));
  }
  const Ref self = arguments.take_first();
  PyObject* get = class_attribute(method, names().get);
  if (get == nullptr) return call(watch, method, std::move(arguments));
  const Ref function = call(watch, get, {method, self.get(), as_object(Py_TYPE(self.get()))});
  return function ? call(watch, function.get(), std::move(arguments)) : Ref();
}

void vet(Watch& watch, const Native& native, Arguments& arguments) {
  check_allowed(watch, native, arguments);
  if (!native.entry->changes_from.empty() && arguments[0] != nullptr) {
    const Ref inputs =
        or_raise(PyObject_GetAttr(arguments[0], str_of(native.entry->changes_from).get()));
    for (size_t at = 1 + PyLong_AsSize_t(inputs.get()); at < arguments.positional(); ++at) {
      prepare_change(watch, native, arguments[at], /*is_receiver=*/false);
    }
  }
  for (size_t at = 0; at < arguments.values.size() && native.entry->as != As::kFillFields; ++at) {
    if (Ref other = prepare_argument(watch, native, arguments, at))
      arguments.values[at] = std::move(other);
  }
  arrange(watch, native, arguments);
}

void vet_method(Watch& watch, PyObject* method, Arguments& arguments) {
  if (method == nullptr || method == Py_None || is_python_function(method)) return;
  if (PyInstanceMethod_Check(method)) method = PyInstanceMethod_GET_FUNCTION(method);
  const bool is_computed = is_python_function(class_attribute(method, names().get));
  if (is_computed || is_python_function(class_attribute(method, names().call))) return;
  // One that is bound has another receiver than the operand: `__len__ = rows.pop`.
  const bool is_unbound = is_native_function(method) &&
                          !(PyCFunction_Check(method) && native_of(method).takes_receiver);
  if (!is_unbound)
    refuse({Reason::kBarrier, "calls " + std::string(last_part(Py_TYPE(method)->tp_name))});
  const Native& native = native_of(method);
  if (native.is_lifted()) return;
  if (!native.is_refused() && !native.entry->stand_in.empty()) refuse(native.why());
  vet(watch, native, arguments);
}

}  // namespace reprlint::native
