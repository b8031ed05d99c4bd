#include "runtime/native/guard/conditions.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/list/format.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

PyObject* call_len(PyObject* /*subject*/, PyObject* measured) {
  const Py_ssize_t length = checked_length(measured);
  return length < 0 ? nullptr : PyLong_FromSsize_t(length);
}

bool is_property(PyObject* object, PyObject* name) {
  PyObject* found = _PyType_Lookup(Py_TYPE(object), name);
  return found != nullptr && !Py_IS_TYPE(found, &PyMemberDescr_Type) &&
         Py_TYPE(found)->tp_descr_set != nullptr;
}

// A field of a named tuple.
Ref named_item(PyObject* object, PyObject* name) {
  PyObject* getter = PyTuple_Check(object) ? class_attribute(object, name) : nullptr;
  if (getter == nullptr ||
      !std::string_view(Py_TYPE(getter)->tp_name).ends_with("collections._tuplegetter"))
    return {};
  Ref item(Py_TYPE(getter)->tp_descr_get(getter, object, nullptr));
  if (!item) PyErr_Clear();
  return item;
}

// A native class keeps its own fields, as NumPy's arrays do `dtype`.
bool is_set(PyObject* object, PyObject* name) {
  if (stored_attribute(object, name)) return true;
  const PyObject* getter = class_attribute(object, name);
  return getter != nullptr && (Py_IS_TYPE(getter, &PyGetSetDescr_Type) || named_item(object, name));
}

bool is_collection(PyObject* value) {
  static PyObject* const len = intern("__len__");
  PyTypeObject* type = Py_TYPE(value);
  return _PyType_Lookup(type, len) != nullptr || type->tp_iter != nullptr ||
         PySequence_Check(value) != 0;
}

// The length of a builtin container or, if that is small, of the longest builtin value in it.
Py_ssize_t longest_in(PyObject* container) {
  [[maybe_unused]] const compat::Locked locked(container);
  Py_ssize_t longest = builtin_length(container);
  const auto measure = [&longest](PyObject* item) {
    if (item != nullptr) longest = std::max(longest, builtin_length(item));
  };
  if (longest > settings.large_len) return longest;
  if (PyDict_Check(container)) {
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0; PyDict_Next(container, &at, nullptr, &value) != 0;) measure(value);
  } else {
    std::ranges::for_each(items_of(container), measure);
  }
  return longest;
}

// Fields are often optional or filled late, so one that holds no collection counts as empty.
std::optional<Py_ssize_t> length_of(PyObject* object, const std::vector<PyObject*>& path) {
  Ref measured = Ref::borrow(object);
  for (PyObject* field : path) {
    Ref value = plain_attribute(measured.get(), field);
    if (!value) value = named_item(measured.get(), field);
    if (!value) value = stored_attribute(measured.get(), field);
    if (!value) return is_property(measured.get(), field) ? std::nullopt : std::optional(0);
    measured = std::move(value);
  }
  if (!path.empty() && !is_collection(measured.get())) return 0;
  if (PyList_CheckExact(measured.get()) || PyTuple_CheckExact(measured.get()) ||
      PyDict_CheckExact(measured.get())) {
    return longest_in(measured.get());
  }
  const Attempt attempt =
      run_guarded({call_len, object, measured.get(), full_budget(), /*is_always_checked=*/true});
  if (!attempt.value) return std::nullopt;
  return PyLong_AsSsize_t(attempt.value.get());
}

// The conditions on one line must all be met. One that cannot be evaluated is.
Why evaluate(const Rule& rule, PyObject* object) {
  Why why{Reason::kListed};
  if (!rule.unless_set.empty()) {
    const auto unset = std::ranges::find_if(
        rule.unless_set, [object](PyObject* name) { return !is_set(object, name); });
    if (unset == rule.unless_set.end()) return {};
    why = {Reason::kUnbuilt, "no " + utf8_of(*unset)};
  }
  if (rule.entry.over) {
    const std::optional<Py_ssize_t> length = length_of(object, rule.measured_path);
    if (!length) return why;
    if (*length <= settings.large_len) return {};
    why = {Reason::kLarge, "len=" + std::to_string(*length)};
  }
  return why;
}

// By index, because evaluating a rule can refresh the record that holds `rules`.
template <typename Select>
Why first_met(const Rules& rules, PyObject* object, Select select) {
  for (size_t at = 0; at < rules.size(); ++at) {  // NOLINT(modernize-loop-convert)
    if (!select(rules[at]->entry)) continue;
    const Rule& rule = *rules[at];
    if (Why why = evaluate(rule, object)) {
      if (journal::is_tallying()) why.cause = list::format_entry(rule.entry);
      return why;
    }
  }
  return {};
}

}  // namespace

[[gnu::noinline]] Why listed_why(PyObject* object, TypeRecord& record) {
  const Pin pin(record);
  // The guard is sure to stop an effect, unless the repr is one that it trusts.
  const bool is_guarded = !settings.list_only && conduct_of(object).trusted == nullptr;
  const auto met = [&](bool allow, bool measures) {
    return first_met(record.rules, object, [=](const list::Entry& entry) {
      return !entry.on_getattr && entry.allow == allow && entry.over.has_value() == measures &&
             !(entry.unless_guarded && is_guarded);
    });
  };
  // Lines that run no code come first: `__len__` may be unsafe on an instance that they hide.
  if (met(/*allow=*/true, /*measures=*/false)) return {};
  Why why = met(/*allow=*/false, /*measures=*/false);
  if (!why) why = met(/*allow=*/false, /*measures=*/true);
  return why && met(/*allow=*/true, /*measures=*/true) ? Why() : why;
}

bool may_probe(PyObject* object) {
  Rules rules = record_of(Py_TYPE(object)).rules;
  if (PyModule_Check(object)) {
    const Rules own = exclusions().for_module(PyModule_GetDict(object));
    rules.insert(rules.end(), own.begin(), own.end());
  }
  const auto forbids = [](const list::Entry& entry) { return entry.on_getattr && !entry.allow; };
  const auto allows = [](const list::Entry& entry) { return entry.allow; };
  return !first_met(rules, object, forbids) || first_met(rules, object, allows);
}

bool is_listed_for(Harm harm, PyObject* object) {
  Rules rules = record_of(Py_TYPE(object)).rules;
  std::erase_if(rules, [harm](const Rule* rule) {
    return !rule->entry.allow && !rule->is_by_person && rule->harm < harm;
  });
  const auto forbids = [](const list::Entry& entry) {
    return !entry.allow && (!entry.unless_guarded || settings.list_only);
  };
  const auto allows = [](const list::Entry& entry) { return entry.allow; };
  return first_met(rules, object, forbids) && !first_met(rules, object, allows);
}

}  // namespace reprlint::native
