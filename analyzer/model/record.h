// Classes whose decorator or base generates methods from their fields, as `dataclass` does.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"
#include "common/support/memo.h"

namespace reprlint::model {

struct Record {
  const catalog::Record* entry;
  const Class* base = nullptr;  // the one that makes it a record, if no decorator does
  bool has_repr = false;
  bool replaces_repr = false;  // even one that the class defines
  bool has_slots = false;
  bool takes_annotations = true;  // an annotation alone declares a field
};

struct RecordField {
  std::string_view name;
  const Class* owner;
  syntax::Span span;
  const syntax::Expr* annotation = nullptr;  // may be null
  const syntax::Expr* formatter = nullptr;   // a function given as `repr=`, or null
  std::string_view description;              // given as `description=`
  bool is_shown = true;                      // by the generated repr
  bool is_computed = false;                  // a property, which the constructor is not given

  // Whether showing it for an instance of `cls` may do more than read a stored value.
  [[nodiscard]] bool runs_code(const Class& cls) const;
};

// What a Class keeps of the answers below.
struct RecordCache {
  Lazy<const catalog::Record*> as_base;
  Lazy<std::optional<Record>> record;
  Lazy<std::vector<RecordField>> own_fields;
  Lazy<std::vector<RecordField>> fields;
};

// Nothing unless the class itself has such a decorator, or inherits from such a base.
const std::optional<Record>& record_of(const Class& cls);

// The fields in a record's own body.
const std::vector<RecordField>& own_record_fields(const Class& cls);

// The same over the class and those of its bases that are records, bases first.
const std::vector<RecordField>& record_fields(const Class& cls);

// Whether making the record takes this attribute off the class, leaving it to instances.
bool is_removed_by_record(const Class& cls, const Definition& member);

// Whether an instance has the field from the moment that it exists, as a named tuple does.
bool is_set_by_allocation(const Class& cls, std::string_view name);

}  // namespace reprlint::model
