#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/native/python/object.h"
#include "runtime/native/types/conduct.h"
#include "runtime/native/types/disclosure.h"
#include "runtime/native/types/exclusions.h"
#include "runtime/native/types/history.h"
#include "runtime/native/types/shape.h"
#include "runtime/native/types/summaries.h"

namespace reprlint::native {

// What we know of one type. It refers to the type only weakly.
struct TypeRecord {
  PyTypeObject* type = nullptr;
  unsigned version = 0;     // the type's tag when the fields down to `own_rules` were worked out
  bool listed = false;      // whether one of `rules` could hide an instance
  bool is_private = false;  // whether a person wrote one, perhaps to keep its values out of sight
  Layout layout;
  const Summary* summary = nullptr;
  std::optional<std::vector<DeclaredField>> declared;  // read when first needed
  std::optional<Conduct> conduct;                      // likewise
  PyObject* python_repr = nullptr;                     // `__repr__`, borrowed, if it is a function
  std::string name;
  std::string object_prefix;  // "<pkg.Type object", for Shape::kObject
  Rules rules;                // its own, and those it inherits
  Rules own_rules;

  unsigned generation = 0;  // of the exclusions
  int pins = 0;
  Ref weak_type;
  History history;
  bool summary_misbehaves = false;
  std::uint32_t reasons_told = 0;  // a bit for each Reason that the journal has been told of
};

namespace detail {

inline constinit std::array<TypeRecord*, 1024> recent_records{};

inline TypeRecord*& recent_record(const PyTypeObject* type) {
  const auto address = reinterpret_cast<std::uintptr_t>(type);
  return recent_records[(address >> 4U ^ address >> 14U) % recent_records.size()];
}

TypeRecord& look_up_record(PyTypeObject* type);

}  // namespace detail

// The type's record, up to date. Runs no Python code; pin the record before running any.
//
// CPython gives a type a fresh version tag whenever it or a base changes, and never reuses one, so
// the tag also tells a new class from a freed one at the same address.
inline TypeRecord& record_of(PyTypeObject* type) {
  TypeRecord* record = detail::recent_record(type);
  const bool current = record != nullptr && record->type == type && record->version != 0 &&
                       record->version == type->tp_version_tag;
  return current ? *record : detail::look_up_record(type);
}

// Of the value's type. It holds until Python code runs.
inline const Conduct& conduct_of(PyObject* value) {
  TypeRecord& record = record_of(Py_TYPE(value));
  if (!record.conduct) record.conduct = conduct_of(record.type);
  return *record.conduct;
}

// To be called when a list has been loaded.
inline void recheck_records() { detail::recent_records.fill(nullptr); }

// Keeps a record from being swept away while Python code runs.
class Pin {
 public:
  explicit Pin(TypeRecord& record) : record_(record) { ++record_.pins; }
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;
  ~Pin() { --record_.pins; }

 private:
  TypeRecord& record_;
};

}  // namespace reprlint::native
