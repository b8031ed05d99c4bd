// The Writer's builtins that hold a few named parts, or dress up a container.

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "runtime/native/python/fields.h"
#include "runtime/native/render/native_access.h"
#include "runtime/native/render/writer.h"

namespace reprlint::native {
namespace {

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

}  // namespace

// A named tuple, a dataclass, or the like.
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
    if (!has_keyword_keys(contents.get(), style_.items)) return false;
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
    contents = checked(PyTuple_Pack(1, mapping_behind(object)));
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
      !has_keyword_keys(keywords.get(), style_.items)) {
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

// A repr that only passes on one attribute, or that attribute's repr, which may be huge.
bool Writer::write_delegated(PyObject* object, const Layout& layout) {
  const PyFunctionObject* function = as_function(_PyType_Lookup(Py_TYPE(object), names().repr));
  if (function == nullptr || function->func_code != layout.code.get() || PyType_Check(object))
    return false;
  Ref value = plain_attribute(object, layout.fields.get());
  if (!value) return false;
  if (layout.shape == Shape::kField) {
    if (!PyUnicode_Check(value.get())) return false;
    write_text(std::move(value));
    return true;
  }
  // Anything but a container is left to the guard, so that the right type is blamed for it.
  if (!PyList_Check(value.get()) && !PyTuple_Check(value.get()) && !PyDict_Check(value.get()) &&
      !PyAnySet_Check(value.get()) && !PyUnicode_Check(value.get()) && !PyBytes_Check(value.get()))
    return false;
  const Level level(*this, object);
  if (level.is_too_deep()) {
    out_.add("...");
  } else {
    write(value.get());
  }
  return true;
}

// Types that differ from a plain dict only in what surrounds the items.
bool Writer::write_wrapper(PyObject* object, Shape shape) {
  static PyObject* const factory_key = intern("default_factory");
  // A Counter sorts all of its items, so only a small one is left to its own repr.
  if (shape == Shape::kCounter &&
      (!PyDict_Check(object) || PyDict_GET_SIZE(object) <= style_.items)) {
    return false;
  }
  if (shape == Shape::kFrozenDict && PyDict_GET_SIZE(object) == 0) return false;
  const Ref factory = shape == Shape::kDefaultDict ? native_attribute(object, factory_key) : Ref();
  out_.add(short_name(object));
  out_.add("(");
  if (factory) {
    // The factory may be a method of this very dict.
    const Level level(*this, factory.get());
    if (level.is_elided()) {
      out_.add("...");
    } else {
      write(factory.get());
    }
    out_.add(", ");
  }
  write_dict(object);
  out_.add(")");
  return true;
}

// One that was imported from a file. Its own repr is written in Python, and imports pass many.
bool Writer::write_module(PyObject* module) {
  static const std::array keys = {intern("__spec__"), intern("name"), intern("origin"),
                                  intern("_set_fileattr")};
  const Ref spec = Ref::borrow(item_of(PyModule_GetDict(module), keys[0]));
  if (!spec || std::string_view(Py_TYPE(spec.get())->tp_name) != "ModuleSpec") return false;
  const Ref name = plain_attribute(spec.get(), keys[1]);
  const Ref origin = plain_attribute(spec.get(), keys[2]);
  const auto is_str = [](const Ref& text) { return text && PyUnicode_CheckExact(text.get()); };
  if (!is_str(name) || !is_str(origin) || plain_attribute(spec.get(), keys[3]).get() != Py_True)
    return false;
  const Level level(*this, module);
  out_.add("<module ");
  write_str(name.get());
  out_.add(" from ");
  write_str(origin.get());
  out_.add(">");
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
  out_.add("<weakref at ");
  out_.add_address(object);
  out_.add("; to '");
  out_.add(Py_TYPE(target)->tp_name);
  out_.add("'");
  write_address(target);
  return true;
}

}  // namespace reprlint::native
