#include "runtime/native/types/record.h"

#include <algorithm>
#include <new>
#include <unordered_map>
#include <utility>

#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

constexpr size_t kLongestTypeName = 400;
constexpr size_t kFirstSweep = 512;

struct Table {
  std::unordered_map<const PyTypeObject*, TypeRecord> records;
  size_t sweep_at = kFirstSweep;
};

bool is_alive(const TypeRecord& record) {
  return record.weak_type && compat::weak_target(record.weak_type.get()) == as_object(record.type);
}

// A weak reference with a callback would do this sooner, but would run inside the collector.
void sweep(Table& table) {
  recheck_records();
  std::erase_if(table.records,
                [](const auto& item) { return item.second.pins == 0 && !is_alive(item.second); });
  table.sweep_at = std::max(kFirstSweep, 2 * table.records.size());
}

TypeRecord& find_or_add(PyTypeObject* type) {
  auto& table = immortal<Table>();
  const auto known = table.records.find(type);
  if (known != table.records.end() && is_alive(known->second)) return known->second;

  // Made first, since an allocation can start a collection, which can call us again.
  Ref weak_type(call_python([type] { return PyWeakref_NewRef(as_object(type), nullptr); }));
  if (!weak_type) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  if (table.records.size() >= table.sweep_at) sweep(table);
  TypeRecord& record = table.records[type];
  record = {.type = type, .pins = record.pins, .weak_type = std::move(weak_type)};
  return record;
}

// The values that are written before any list is consulted.
bool is_core_builtin(const PyTypeObject* type) {
  const std::array core = {&PyLong_Type,  &PyBool_Type,      &PyFloat_Type,   &PyUnicode_Type,
                           &PyBytes_Type, &PyList_Type,      &PyTuple_Type,   &PyDict_Type,
                           &PySet_Type,   &PyFrozenSet_Type, Py_TYPE(Py_None)};
  return std::ranges::find(core, type) != core.end();
}

void refresh_own(TypeRecord& record) {
  PyTypeObject* type = record.type;
  PyObject* repr = _PyType_Lookup(type, names().repr);  // also gives the type a version tag
  record.python_repr = as_object(as_function(repr));
  record.summary = summary_for(type);
  record.declared.reset();
  record.conduct.reset();
  record.layout = layout_of(type);
  record.name = display_name(type);
  if (record.layout.shape == Shape::kObject) {
    const bool is_static = own_dict(type) == nullptr;
    record.object_prefix = "<" + (is_static ? type->tp_name : record.name) + " object";
    // The interpreter has its own ways with a class that lacks a module.
    const bool has_module = !view_of(item_of(own_dict(type), names().module)).empty() &&
                            !record.name.starts_with("builtins.");
    if ((!is_static && !has_module) || record.name.size() > kLongestTypeName)
      record.layout.shape = Shape::kInert;
  }
  if (record.name.size() > kLongestTypeName) record.name.resize(kLongestTypeName);
  record.own_rules = is_core_builtin(type) ? Rules() : exclusions().for_type(type);
}

bool is_current(const TypeRecord& record) {
  return record.version != 0 && record.version == record.type->tp_version_tag &&
         record.generation == exclusions().generation();
}

void refresh(TypeRecord& record) {
  const Pin pin(record);
  refresh_own(record);
  Rules rules = record.own_rules;
  const Ref bases = Ref::borrow(record.type->tp_mro);
  for (Py_ssize_t at = 0; bases && at < PyTuple_GET_SIZE(bases.get()); ++at) {
    auto* base = reinterpret_cast<PyTypeObject*>(PyTuple_GET_ITEM(bases.get(), at));
    // A pattern that happens to match `object` is not meant for every type there is.
    if (base == record.type || base == &PyBaseObject_Type) continue;
    const TypeRecord& known = find_or_add(base);
    for (const Rule* rule : is_current(known) ? known.own_rules : exclusions().for_type(base)) {
      if (!rule->entry.exact) rules.push_back(rule);
    }
  }
  record.listed = record.is_private = false;
  for (const Rule* rule : rules) {
    if (rule->entry.allow || rule->entry.on_getattr) continue;
    record.listed = true;
    record.is_private = record.is_private || rule->is_by_person;
  }
  record.rules = std::move(rules);
  record.version = record.type->tp_version_tag;
  record.generation = exclusions().generation();
}

}  // namespace

[[gnu::noinline]] TypeRecord& detail::look_up_record(PyTypeObject* type) {
  TypeRecord& record = find_or_add(type);
  if (!is_current(record)) refresh(record);
  recent_record(type) = &record;
  return record;
}

}  // namespace reprlint::native
