// The Writer's containers, each spelt as its own repr spells it.

#include <algorithm>
#include <array>
#include <string>

#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/render/native_access.h"
#include "runtime/native/render/writer.h"

namespace reprlint::native {
namespace {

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

}  // namespace

// Writes what comes before item `index`, or, at a limit, how many are left out.
bool Writer::next_item(Py_ssize_t index, Py_ssize_t size) {
  if (index >= size) return false;
  if (index > 0) out_.add(", ");
  const bool has_budget = steps_ == 0 || steps_ < small_budget().steps;
  if (index < style_.items && out_.size() < style_.length && has_budget) return true;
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
    const bool fits =
        item && (!as_pairs || (PyTuple_Check(item.get()) && Py_SIZE(item.get()) == 2));
    if (!fits) return write_omitted(size - at);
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
  // An attribute of the instance may shadow a method that its repr calls.
  static const std::array readers = {intern("items"), intern("keys")};
  const auto is_shadowed = [object](PyObject* name) {
    return static_cast<bool>(stored_attribute(object, name));
  };
  if (is_dict && std::ranges::any_of(readers, is_shadowed)) return false;
  const Ref count = checked(PyLong_FromSsize_t(std::min(style_.items, room())));
  if (size < 0 || !count) return false;
  const Attempt items =
      run_guarded({take_ordered, object, count.get(), full_budget(style_.budget_scale)});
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
    case Shape::kReprOfField:
    case Shape::kField:
      return write_delegated(object, layout);
    case Shape::kCounter:
    case Shape::kDefaultDict:
    case Shape::kFrozenDict:
      return write_wrapper(object, layout.shape);
    case Shape::kModule:
      return write_module(object);
    case Shape::kWeakref:
      return write_weakref(object);
    case Shape::kArray:
      if (Py_SIZE(object) <= style_.items) return false;
      write_placeholder(object, {Reason::kLarge, "len=" + std::to_string(Py_SIZE(object))});
      return true;
    default:
      return false;
  }
}

}  // namespace reprlint::native
