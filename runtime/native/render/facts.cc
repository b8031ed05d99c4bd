#include "runtime/native/render/facts.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/helpers.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/render/numbers.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/disclosure.h"
#include "runtime/native/types/naming.h"
#include "runtime/native/types/placeholder.h"

namespace reprlint::native {
namespace {

constexpr size_t kLongestFact = 60;
constexpr Py_ssize_t kMostFacts = 16;

const Summary& summary_of(PyObject* object) { return *record_of(Py_TYPE(object)).summary; }

Ref follow(PyObject* object, const Summary::Path& path) {
  Ref value = Ref::borrow(object);
  for (PyObject* name : path) {
    if (value) value = Ref(checked_attribute(value.get(), name));
  }
  return value;
}

// The few dtypes of a program are asked for again and again, and NumPy spells them in Python.
struct RecentTexts {
  std::array<std::pair<Ref, Ref>, 8> slots;
};

// The `str()` of a fact that is not brief.
Ref text_of(PyObject* value, bool is_constant) {
  if (!is_constant) return Ref(checked_call(as_object(&PyUnicode_Type), value));
  auto& slots = immortal<RecentTexts>().slots;
  const auto key = [](const auto& slot) { return slot.first.get(); };
  if (const auto* known = std::ranges::find(slots, value, key); known != slots.end())
    return known->second;
  // Only what others refer to as well can come again.
  const bool is_shared = Py_REFCNT(value) > 1;
  Ref text(checked_call(as_object(&PyUnicode_Type), value));
  if (text && is_shared) {
    std::ranges::rotate(slots, slots.end() - 1);
    slots.front() = {Ref::borrow(value), text};
  }
  return text;
}

// False, with an exception set, on failure.
bool add_fact(std::string_view name, PyObject* value, bool is_constant, std::string& facts) {
  facts.append(" ").append(name).append("=");
  if (add_brief(value, facts)) return true;
  if (PyType_Check(value)) {
    facts += qualified_name(reinterpret_cast<PyTypeObject*>(value));
    return true;
  }
  const Ref text = text_of(value, is_constant);
  std::string word = utf8_of(text.get());
  // "torch.float32" says no more than "float32" does.
  const std::string_view type = Py_TYPE(value)->tp_name;
  const std::string_view package = type.substr(0, type.find('.') + 1);
  if (word.starts_with(package)) word.erase(0, package.size());
  const size_t shown = has_login(word) ? 0 : std::min(word.find('\n'), kLongestFact);
  facts.append(word, 0, shown).append(shown < word.size() ? "..." : "");
  return static_cast<bool>(text);
}

bool add_registered_facts(PyObject* object, PyObject* function, std::string& facts) {
  const Ref given(checked_call(function, object));
  const Ref pairs(given ? PyMapping_Items(given.get()) : nullptr);
  if (!pairs) return false;
  for (Py_ssize_t at = 0; at < std::min(PyList_GET_SIZE(pairs.get()), kMostFacts); ++at) {
    PyObject* name = nullptr;
    PyObject* value = nullptr;
    if (PyArg_ParseTuple(PyList_GET_ITEM(pairs.get(), at), "UO", &name, &value) == 0 ||
        !add_fact(view_of(name), value, /*is_constant=*/false, facts)) {
      return false;
    }
  }
  return true;
}

// The tasks. No C++ exception may leave one.
PyObject* read_facts(PyObject* object, PyObject* /*unused*/) try {
  const Summary& summary = summary_of(object);
  std::string facts;
  if (summary.facts_function &&
      !add_registered_facts(object, summary.facts_function.get(), facts)) {
    return nullptr;
  }
  for (const Summary::Fact& fact : summary.facts) {
    const Ref value = follow(object, fact.path);
    if (!value) return nullptr;
    if (summary.is_stored && may_be_secret(object, record_of(Py_TYPE(object)), value.get()))
      continue;
    if (!add_fact(fact.name, value.get(), !summary.is_stored, facts)) return nullptr;
  }
  return str_of(facts).release();
} catch (const std::bad_alloc&) {
  return PyErr_NoMemory();
}

PyObject* read_numbers(PyObject* object, PyObject* /*unused*/) try {
  const Ref arrays(checked_call(helper_named(summary_of(object).numbers), object));
  if (!arrays) return nullptr;
  std::string facts;
  add_number_facts(items_of(arrays.get()), facts);
  return str_of(facts).release();
} catch (const Raised&) {
  return nullptr;
} catch (const std::bad_alloc&) {
  return PyErr_NoMemory();
}

PyObject* read_at_hand(PyObject* object, PyObject* /*unused*/) try {
  return checked_call(helper_named(summary_of(object).at_hand), object);
} catch (const Raised&) {
  return nullptr;
}

PyObject* read_size(PyObject* object, PyObject* /*unused*/) try {
  const Summary& summary = summary_of(object);
  if (summary.size_function) return checked_call(summary.size_function.get(), object);
  return follow(object, summary.size).release();
} catch (const std::bad_alloc&) {
  return PyErr_NoMemory();
}

// A summary that has had to be cut is not read again.
Ref read(PyObject* (*reader)(PyObject*, PyObject*), PyObject* object, TypeRecord& record) {
  if (record.summary == nullptr || record.type != Py_TYPE(object) || record.summary_misbehaves)
    return {};
  Attempt attempt = run_guarded({.function = reader, .subject = object});
  const Trouble* trouble = attempt.trouble.get();
  if (trouble != nullptr && is_overrun(trouble->stopped.reason)) {
    record.summary_misbehaves = true;
  }
  return std::move(attempt.value);
}

// Not where the object may be half built, and not unguarded on a type known to be a hazard.
bool is_fit_for_summary(Reason reason) {
  if (settings.list_only) return reason == Reason::kSummary || reason == Reason::kSlow;
  return reason != Reason::kUnbuilt && reason != Reason::kRecursion && reason != Reason::kError &&
         reason != Reason::kInterrupted;
}

}  // namespace

[[gnu::noinline]] std::string describe(PyObject* object, TypeRecord& record, const Why& why) {
  std::string facts;
  const Summary* summary = record.summary;
  const bool is_stored = summary != nullptr && summary->is_stored;
  // A summary that the user registered is what they asked to see, listed or not.
  const bool may_read = summary != nullptr && (!record.is_private || summary->facts_function) &&
                        is_fit_for_summary(why.reason);
  if (may_read) facts = view_of(read(read_facts, object, record).get());
  // A subclass may mask its numbers, and inside a library they are not worth their time.
  if (!facts.empty() && why.reason == Reason::kSummary && !summary->numbers.empty() &&
      summary->type == record.name && !is_tracing_library(PyThreadState_Get())) {
    facts += view_of(read(read_numbers, object, record).get());
  }
  if (facts.empty() || is_stored) add_stored_fields(object, record, facts);
  return placeholder(object, record, why, facts);
}

[[gnu::noinline]] bool is_at_hand(PyObject* object, TypeRecord& record) {
  return record.summary->at_hand.empty() || read(read_at_hand, object, record).get() != Py_False;
}

[[gnu::noinline]] std::optional<std::int64_t> size_of(PyObject* object, TypeRecord& record) {
  const Ref size = read(read_size, object, record);
  if (!size) return std::nullopt;
  PyObject* whole = size.get();
  double product = 1;
  for (PyObject* factor :
       PyTuple_Check(whole) ? items_of(whole) : std::span<PyObject* const>(&whole, 1)) {
    int overflow = 0;
    if (!PyLong_Check(factor)) return std::nullopt;
    product *= static_cast<double>(PyLong_AsLongLongAndOverflow(factor, &overflow));
    if (overflow != 0) return INT64_MAX;
  }
  constexpr double kLargest = 1e18;
  return static_cast<std::int64_t>(std::clamp(product, 0.0, kLargest));
}

}  // namespace reprlint::native
