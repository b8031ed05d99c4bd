// The Writer's containers, each spelt as its own repr spells it.

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/render/writer.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

std::string_view short_name(PyObject* object) { return last_part(Py_TYPE(object)->tp_name); }

Ref checked(PyObject* result) {
  if (result == nullptr) dismiss_error();
  return Ref(result);
}

// The native base that gives the object its repr. Its slots are safe where a subclass's are not.
PyTypeObject* native_base(PyObject* object) {
  return PyDescr_TYPE(_PyType_Lookup(Py_TYPE(object), names().repr));
}

// An attribute that the native base defines.
Ref native_attribute(PyObject* object, PyObject* name) {
  PyObject* getter = _PyType_Lookup(native_base(object), name);
  if (getter == nullptr || Py_TYPE(getter)->tp_descr_get == nullptr) return {};
  return checked(Py_TYPE(getter)->tp_descr_get(getter, object, as_object(Py_TYPE(object))));
}

Py_ssize_t native_length(PyObject* object) {
  const Py_ssize_t length = native_base(object)->tp_as_sequence->sq_length(object);
  if (length < 0) dismiss_error();
  return length;
}

// A list of the first `count` items of an OrderedDict or one of its views.
PyObject* take_ordered(PyObject* object, PyObject* count) {
  const Ref view = PyDict_Check(object) ? Ref(PyObject_CallMethod(object, "items", nullptr))
                                        : Ref::borrow(object);
  const Ref iterator(view ? PyObject_GetIter(view.get()) : nullptr);
  Ref items(iterator ? PyList_New(0) : nullptr);
  for (Py_ssize_t left = PyLong_AsSsize_t(count); items && left > 0; --left) {
    const Ref item(PyIter_Next(iterator.get()));
    if (!item || PyList_Append(items.get(), item.get()) != 0) break;
  }
  return PyErr_Occurred() != nullptr ? nullptr : items.release();
}

// Whether the keys, as far as we would write them, are strings that are not empty.
bool has_keyword_keys(PyObject* dict, Py_ssize_t most) {
  if (dict == nullptr || !PyDict_Check(dict)) return false;
  [[maybe_unused]] const compat::Locked locked(dict);
  PyObject* key = nullptr;
  for (Py_ssize_t at = 0; most-- > 0 && PyDict_Next(dict, &at, &key, nullptr) != 0;) {
    if (!PyUnicode_CheckExact(key) || view_of(key).empty()) return false;
  }
  return true;
}

PyObject* first_referent(PyObject* object) {
  PyObject* referent = nullptr;
  const auto keep_first = [](PyObject* found, void* result) {
    *static_cast<PyObject**>(result) = found;
    return 1;
  };
  Py_TYPE(object)->tp_traverse(object, keep_first, static_cast<void*>(&referent));
  return referent;
}

}  // namespace

// Writes what comes before item `index`, or, at a limit, how many are left out.
bool Writer::next_item(Py_ssize_t index, Py_ssize_t size) {
  if (index >= size) return false;
  if (index > 0) out_.add(", ");
  if (index < limits_.items && out_.size() < limits_.length) return true;
  write_omitted(size - index);
  return false;
}

void Writer::write_sequence_items(PyObject* sequence, Py_ssize_t size) {
  // An item's repr may shorten a list.
  for (Py_ssize_t at = 0; next_item(at, std::min(size, Py_SIZE(sequence))); ++at) {
    if (PyTuple_Check(sequence)) {
      write(PyTuple_GET_ITEM(sequence, at));
    } else {
      write(Ref(compat::list_item(sequence, at)).get());
    }
  }
}

void Writer::write_iterator_items(PyObject* iterator, Py_ssize_t size, bool as_pairs) {
  for (Py_ssize_t at = 0; next_item(at, size); ++at) {
    const Ref item = checked(PyIter_Next(iterator));
    if (!item) return write_omitted(size - at);
    if (as_pairs) {
      write(PyTuple_GET_ITEM(item.get(), 0));
      out_.add(": ");
    }
    write(as_pairs ? PyTuple_GET_ITEM(item.get(), 1) : item.get());
  }
}

// `written` items of another kind come before these.
void Writer::write_dict_items(PyObject* dict, bool as_keywords, Py_ssize_t written) {
  const Py_ssize_t size = written + PyDict_GET_SIZE(dict);
  for (Py_ssize_t at = 0;; ++written) {
    Ref key;
    Ref value;
    {
      [[maybe_unused]] const compat::Locked locked(dict);
      PyObject* borrowed_key = nullptr;
      PyObject* borrowed_value = nullptr;
      if (PyDict_Next(dict, &at, &borrowed_key, &borrowed_value) == 0) return;
      key = Ref::borrow(borrowed_key);
      value = Ref::borrow(borrowed_value);
    }
    if (!next_item(written, size)) return;
    if (as_keywords) {
      out_.add(view_of(key.get()).substr(0, static_cast<size_t>(room())));
    } else {
      write(key.get());
    }
    out_.add(as_keywords ? "=" : ": ");
    write(value.get());
  }
}

void Writer::write_tuple(PyObject* tuple) {
  const Level level(*this, tuple);
  const Py_ssize_t size = PyTuple_GET_SIZE(tuple);
  if (size > 0 && level.is_elided()) return out_.add("(...)");
  out_.add("(");
  write_sequence_items(tuple, size);
  out_.add(size == 1 ? ",)" : ")");
}

void Writer::write_dict(PyObject* dict) {
  const Level level(*this, dict);
  if (level.is_elided()) return out_.add("{...}");
  out_.add("{");
  write_dict_items(dict, /*as_keywords=*/false);
  out_.add("}");
}

// Sets, deques and dict views, whose iterators run no Python code.
bool Writer::write_iterable(PyObject* object, Shape shape) {
  static PyObject* const maxlen_key = intern("maxlen");
  const Py_ssize_t size = native_length(object);
  const Ref iterator = checked(native_base(object)->tp_iter(object));
  if (size < 0 || !iterator) return false;

  const Level level(*this, object);
  const bool is_set = shape == Shape::kSet;
  const std::string_view name = is_set ? Py_TYPE(object)->tp_name : short_name(object);
  if (is_set && (size == 0 || level.is_elided())) {
    out_.add(name);
    out_.add(size == 0 ? "()" : "(...)");
    return true;
  }
  if (level.is_elided()) {
    out_.add(shape == Shape::kDeque ? "[...]" : "...");
    return true;
  }
  const bool is_named = !PySet_CheckExact(object);
  if (is_named) {
    out_.add(name);
    out_.add("(");
  }
  out_.add(is_set ? "{" : "[");
  write_iterator_items(iterator.get(), size);
  out_.add(is_set ? "}" : "]");
  if (shape == Shape::kDeque) {
    if (const Ref maxlen = native_attribute(object, maxlen_key);
        maxlen && maxlen.get() != Py_None) {
      out_.add(", maxlen=");
      write(maxlen.get());
    }
  }
  if (is_named) out_.add(")");
  return true;
}

// An OrderedDict or its view. Walking one hashes its keys, so that is done under the guard.
bool Writer::write_ordered(PyObject* object, Shape shape) {
  const bool is_dict = shape == Shape::kOrderedDict;
  const Py_ssize_t size = is_dict ? PyDict_GET_SIZE(object) : native_length(object);
  const Ref count = checked(PyLong_FromSsize_t(std::min(limits_.items, room())));
  if (size < 0 || !count) return false;
  const Attempt items = run_guarded({take_ordered, object, count.get(), limits_.budget_scale});
  const Ref iterator = items.value ? checked(PyObject_GetIter(items.value.get())) : Ref();
  if (!iterator) return false;

  const Level level(*this, object);
  if (level.is_elided()) {
    out_.add("...");
    return true;
  }
  out_.add(short_name(object));
  if (is_dict && size == 0) {
    out_.add("()");
    return true;
  }
  const bool braces = is_dict && compat::kOrderedDictShowsBraces;
  out_.add(braces ? "({" : "([");
  write_iterator_items(iterator.get(), size, braces);
  out_.add(braces ? "})" : "])");
  return true;
}

// A named tuple or a dataclass.
bool Writer::write_fields(PyObject* object, const Layout& layout) {
  PyObject* fields = layout.fields.get();
  const Py_ssize_t size = PyTuple_GET_SIZE(fields);
  const bool is_tuple = layout.shape == Shape::kNamedTuple;
  if (is_tuple && PyTuple_GET_SIZE(object) != size) return false;
  std::vector<Ref> values;
  values.reserve(static_cast<size_t>(size));
  for (Py_ssize_t at = 0; at < size; ++at) {
    values.push_back(is_tuple ? Ref::borrow(PyTuple_GET_ITEM(object, at))
                              : plain_attribute(object, PyTuple_GET_ITEM(fields, at)));
    if (!values.back()) return false;
  }

  const Level level(*this, object);
  if (is_tuple ? level.is_too_deep() : level.is_elided()) {
    out_.add("...");
    return true;
  }
  out_.add(is_tuple ? Py_TYPE(object)->tp_name : qualified_name(Py_TYPE(object)));
  out_.add("(");
  for (Py_ssize_t at = 0; next_item(at, size); ++at) {
    out_.add(view_of(PyTuple_GET_ITEM(fields, at)));
    out_.add("=");
    write(values[static_cast<size_t>(at)].get());
  }
  out_.add(")");
  return true;
}

// Types that read `Name(contents)`, where the contents are one list, tuple or dict.
bool Writer::write_holder(PyObject* object, Shape shape) {
  static PyObject* const maps_key = intern("maps");
  std::string_view name = Py_TYPE(object)->tp_name;
  Ref contents;
  if (shape == Shape::kNamespace) {
    contents = Ref::borrow(instance_dict(object));
    if (!has_keyword_keys(contents.get(), limits_.items)) return false;
    if (Py_TYPE(object) == native_base(object)) name = "namespace";
  } else if (shape == Shape::kChainMap) {
    contents = plain_attribute(object, maps_key);
    if (!contents || !PyList_CheckExact(contents.get())) return false;
  } else if (shape == Shape::kException) {
    contents = Ref::borrow(reinterpret_cast<PyBaseExceptionObject*>(object)->args);
    if (!contents || !PyTuple_Check(contents.get())) return false;
    name = last_part(name);
  } else if (shape == Shape::kSlice) {
    const auto* slice = reinterpret_cast<PySliceObject*>(object);
    contents = checked(PyTuple_Pack(3, slice->start, slice->stop, slice->step));
  } else {
    contents = checked(PyTuple_Pack(1, first_referent(object)));
  }
  if (!contents) return false;

  const Level level(*this, object);
  const bool finds_cycles = shape == Shape::kNamespace || shape == Shape::kChainMap;
  const bool elided = finds_cycles ? level.is_elided() : level.is_too_deep();
  if (elided && shape == Shape::kChainMap) {
    out_.add("...");
    return true;
  }
  out_.add(name);
  out_.add("(");
  if (elided) {
    out_.add("...");
  } else if (shape == Shape::kNamespace) {
    write_dict_items(contents.get(), /*as_keywords=*/true);
  } else {
    write_sequence_items(contents.get(), Py_SIZE(contents.get()));
  }
  out_.add(")");
  return true;
}

// A bound method or a partial.
bool Writer::write_callable(PyObject* object, Shape shape) {
  if (shape == Shape::kMethod) {
    const PyFunctionObject* function = as_function(PyMethod_GET_FUNCTION(object));
    if (function == nullptr) return false;
    const Level level(*this, object);
    out_.add("<bound method ");
    out_.add(utf8_of(function->func_qualname));
    out_.add(" of ");
    write(level.is_too_deep() ? Py_Ellipsis : PyMethod_GET_SELF(object));
    out_.add(">");
    return true;
  }
  static const std::array keys = {intern("func"), intern("args"), intern("keywords")};
  const Ref function = native_attribute(object, keys[0]);
  const Ref arguments = native_attribute(object, keys[1]);
  const Ref keywords = native_attribute(object, keys[2]);
  if (!function || !arguments || !PyTuple_Check(arguments.get()) ||
      !has_keyword_keys(keywords.get(), limits_.items)) {
    return false;
  }
  const Level level(*this, object);
  if (level.is_elided()) {
    out_.add("...");
    return true;
  }
  out_.add("functools.partial(");
  write(function.get());
  if (Py_SIZE(arguments.get()) > 0) out_.add(", ");
  write_sequence_items(arguments.get(), Py_SIZE(arguments.get()));
  write_dict_items(keywords.get(), /*as_keywords=*/true, /*written=*/1);
  out_.add(")");
  return true;
}

// Types that differ from a plain dict or list only in what surrounds the items.
bool Writer::write_wrapper(PyObject* object, Shape shape) {
  static PyObject* const data_key = intern("data");
  static PyObject* const factory_key = intern("default_factory");
  if (shape == Shape::kUserData) {
    const Ref data = plain_attribute(object, data_key);
    if (!data) return false;
    const Level level(*this, object);
    write(level.is_too_deep() ? Py_Ellipsis : data.get());
    return true;
  }
  // A Counter sorts all of its items, so only a small one is left to its own repr.
  if (shape == Shape::kCounter &&
      (!PyDict_Check(object) || PyDict_GET_SIZE(object) <= limits_.items)) {
    return false;
  }
  if (shape == Shape::kFrozenDict && PyDict_GET_SIZE(object) == 0) return false;
  const Ref factory = shape == Shape::kDefaultDict ? native_attribute(object, factory_key) : Ref();
  out_.add(short_name(object));
  out_.add("(");
  if (factory) {
    const Level level(*this, Py_None);  // the dict itself is entered below
    write(level.is_too_deep() ? Py_Ellipsis : factory.get());
    out_.add(", ");
  }
  write_dict(object);
  out_.add(")");
  return true;
}

// Only where the real repr would probe a referent that has a `__getattr__`.
bool Writer::write_weakref(PyObject* object) {
  PyObject* target = compat::weak_target(object);
  if (target == Py_None || PyType_Check(target) || PyModule_Check(target) ||
      Py_TYPE(target)->tp_getattro == PyObject_GenericGetAttr ||
      own_dict(Py_TYPE(target)) == nullptr) {
    return false;
  }
  out_.add("<weakref at 0x");
  out_.add_number(reinterpret_cast<std::uintptr_t>(object), 16);
  out_.add("; to '");
  out_.add(Py_TYPE(target)->tp_name);
  out_.add("'");
  write_address(target);
  return true;
}

bool Writer::write_container(PyObject* object, const Layout& layout) {
  switch (layout.shape) {
    case Shape::kList: {
      const Level level(*this, object);
      out_.add("[");
      if (level.is_elided()) {
        out_.add("...");
      } else {
        write_sequence_items(object, PyList_GET_SIZE(object));
      }
      out_.add("]");
      return true;
    }
    case Shape::kTuple:
      write_tuple(object);
      return true;
    case Shape::kDict:
      write_dict(object);
      return true;
    case Shape::kSet:
    case Shape::kDeque:
    case Shape::kDictView:
      return write_iterable(object, layout.shape);
    case Shape::kOrderedDict:
    case Shape::kOrderedView:
      return write_ordered(object, layout.shape);
    case Shape::kNamedTuple:
    case Shape::kDataclass:
      return write_fields(object, layout);
    case Shape::kNamespace:
    case Shape::kChainMap:
    case Shape::kException:
    case Shape::kSlice:
    case Shape::kMappingProxy:
      return write_holder(object, layout.shape);
    case Shape::kMethod:
    case Shape::kPartial:
      return write_callable(object, layout.shape);
    case Shape::kUserData:
    case Shape::kCounter:
    case Shape::kDefaultDict:
    case Shape::kFrozenDict:
      return write_wrapper(object, layout.shape);
    case Shape::kWeakref:
      return write_weakref(object);
    case Shape::kArray:
      if (Py_SIZE(object) <= limits_.items) return false;
      write_placeholder(record_of(Py_TYPE(object)),
                        {Reason::kLarge, "len=" + std::to_string(Py_SIZE(object))});
      return true;
    default:
      return false;
  }
}

}  // namespace reprlint::native
