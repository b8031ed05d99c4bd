#include "runtime/native/types/placeholder.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "runtime/native/python/fields.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/disclosure.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

constexpr int kMostFields = 8;
constexpr int kEnoughFields = 3;  // after which those that are only named add little
constexpr Py_ssize_t kMostItemsShown = 8;
constexpr Py_ssize_t kLongestText = 40;
constexpr size_t kLongestName = 60;
constexpr size_t kLongestSearch = 1000;  // for a password in an address

template <typename Integer>
void add_number(Integer number, std::string& out, int base = 10) {
  std::array<char, 24> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, base).ptr);
}

bool is_letter(char c) { return c == '_' || Py_ISALNUM(c) != 0 || (c & 0x80) != 0; }

bool add_repr(PyObject* value, reprfunc repr, std::string& out) {
  const Ref text(repr(value));
  if (!text) PyErr_Clear();
  out += view_of(text.get());
  return static_cast<bool>(text);
}

bool add_text(PyObject* value, std::string& out) {
  // Most are names, which need no escapes and hold no address.
  if (PyUnicode_IS_ASCII(value) && PyUnicode_GET_LENGTH(value) <= kLongestText &&
      std::ranges::all_of(ascii_of(value), [](char c) { return c == '.' || is_letter(c); })) {
    out.append("'").append(ascii_of(value)).append("'");
    return true;
  }
  const auto start = [value](Py_ssize_t length) {
    Ref text(PyUnicode_Substring(value, 0, length));
    if (!text) PyErr_Clear();
    return text;
  };
  const bool is_long = PyUnicode_GET_LENGTH(value) > kLongestText;
  const Ref searched = is_long ? start(kLongestSearch) : Ref::borrow(value);
  if (!searched || has_login(utf8_of(searched.get()))) return false;
  const Ref shown = is_long ? start(kLongestText) : searched;
  if (!shown || !add_repr(shown.get(), PyUnicode_Type.tp_repr, out)) return false;
  if (is_long) out += "...";
  return true;
}

bool add_scalar(PyObject* value, std::string& out) {
  if (value == Py_None || PyBool_Check(value)) {
    out += value == Py_None ? "None" : value == Py_True ? "True" : "False";
    return true;
  }
  if (PyLong_CheckExact(value)) {
    int overflow = 0;
    const long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (overflow == 0) add_number(number, out);
    return overflow == 0;
  }
  if (PyFloat_CheckExact(value)) return add_repr(value, PyFloat_Type.tp_repr, out);
  return PyUnicode_CheckExact(value) && add_text(value, out);
}

// A class by its name, and any other value by its class: `float`, `list[400]`, `Customer(...)`. A
// dict's items are never shown, since its keys may name secrets.
void add_outline(PyObject* value, std::string& out) {
  if (PyType_Check(value)) {
    out += last_part(reinterpret_cast<PyTypeObject*>(value)->tp_name).substr(0, kLongestName);
    return;
  }
  out += last_part(Py_TYPE(value)->tp_name).substr(0, kLongestName);
  if (const Py_ssize_t length = builtin_length(value); length >= 0) {
    out += '[';
    add_number(length, out);
    out += ']';
  } else if (!is_scalar(value)) {
    out += "(...)";
  }
}

bool may_show(TypeRecord& record, std::string_view name) {
  if (!record.declared) record.declared = declared_fields(record.type);
  const auto withholds = [name](const DeclaredField& field) {
    return !field.is_shown && field.name == name;
  };
  return !name.empty() && name.size() <= kLongestName && !is_secret_name(name) &&
         std::ranges::all_of(name, is_letter) && std::ranges::none_of(*record.declared, withholds);
}

// A repr may be masking any other value.
bool is_shown_unasked(std::string_view name, PyObject* value) {
  return value == Py_None || PyBool_Check(value) ||
         (PyLong_CheckExact(value) && catalog::matches_any(catalog::kKeyNames, name));
}

// The names of a named tuple's items; null for any other object.
PyObject* item_names(PyObject* object) {
  static PyObject* const fields_key = intern("_fields");
  PyObject* found = PyTuple_Check(object) ? _PyType_Lookup(Py_TYPE(object), fields_key) : nullptr;
  return found != nullptr && PyTuple_Check(found) ? found : nullptr;
}

// As `for_each_field`.
template <typename Visit>
bool for_each_named_item(PyObject* object, Visit visit) {
  PyObject* labels = item_names(object);
  for (Py_ssize_t at = 0; labels != nullptr && at < std::min(Py_SIZE(labels), Py_SIZE(object));
       ++at) {
    PyObject* item = PyTuple_GET_ITEM(object, at);
    if (item != nullptr && !visit(view_of(PyTuple_GET_ITEM(labels, at)), item)) return false;
  }
  return true;
}

}  // namespace

[[gnu::noinline]] std::string placeholder(const PyObject* object, const TypeRecord& record,
                                          const Why& why, std::string_view facts) {
  constexpr size_t kRest = 40;
  std::string text;
  text.reserve(record.name.size() + why.detail.size() + facts.size() + kRest);
  text.append("<").append(record.name).append(" (").append(word_for(why.reason));
  if (!why.detail.empty()) text.append(", ").append(why.detail);
  text.append(")").append(facts).append(" at 0x");
  add_number(reinterpret_cast<std::uintptr_t>(object), text, 16);
  text += '>';
  return text;
}

bool add_brief(PyObject* value, std::string& out) {
  if (!PyTuple_Check(value) && !PyList_CheckExact(value)) return add_scalar(value, out);
  // A named tuple's own fields may be secrets.
  if (Py_SIZE(value) > kMostItemsShown || item_names(value) != nullptr) return false;
  const size_t start = out.size();
  const bool is_tuple = PyTuple_Check(value);
  out += is_tuple ? '(' : '[';
  for (PyObject* item : items_of(value)) {
    if (out.size() > start + 1) out += ", ";
    if (item == nullptr || !add_scalar(item, out)) {
      out.resize(start);
      return false;
    }
  }
  out += !is_tuple ? "]" : Py_SIZE(value) == 1 ? ",)" : ")";
  return true;
}

[[gnu::noinline]] void add_stored_fields(PyObject* object, TypeRecord& record, std::string& facts) {
  if (record.is_private || PyType_Check(object) || PyModule_Check(object)) return;
  int written = 0;
  int outlined = 0;
  std::string outlines;
  bool takes_special_names = false;
  const auto add_field = [&](std::string_view name, PyObject* value) {
    if (name.starts_with("__") != takes_special_names || !may_show(record, name)) return true;
    const size_t start = facts.size();
    facts.append(" ").append(name).append("=");
    if ((settings.stored_fields || is_shown_unasked(name, value)) && add_brief(value, facts)) {
      return ++written < kMostFields;
    }
    if (outlined++ < kEnoughFields) add_outline(value, outlines.append(facts, start));
    facts.resize(start);
    return true;
  };
  if (const Py_ssize_t length = builtin_length(object); length >= 0 && !PyUnicode_Check(object)) {
    add_number(length, facts.append(" len="));
  }
  if (for_each_named_item(object, add_field)) for_each_field(object, add_field);
  // Special names are as a rule a library's bookkeeping, but some objects have no others.
  takes_special_names = written + outlined == 0;
  if (takes_special_names) for_each_field(object, add_field);
  if (written < kEnoughFields) facts += outlines;
}

bool may_be_secret(PyObject* object, TypeRecord& record, PyObject* value) {
  const std::span items =
      PyTuple_Check(value) ? items_of(value) : std::span<PyObject* const>(&value, 1);
  const auto is_data = [](PyObject* item) {
    if (!settings.stored_fields) return item != Py_None && !PyLong_CheckExact(item);
    return PyUnicode_Check(item) || PyBytes_Check(item);
  };
  const auto is_shown = [&](std::string_view name, PyObject* held) {
    return held == Py_None || std::ranges::find(items, held) == items.end() ||
           may_show(record, name);
  };
  return std::ranges::any_of(items, is_data) || !for_each_field(object, is_shown);
}

}  // namespace reprlint::native
