// Classes whose decorator generates methods from their fields, as `dataclass` does.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

struct Record {
  const catalog::Record* entry;
  bool has_repr;
  bool has_slots;
};

struct RecordField {
  std::string_view name;
  const Class* owner;
  const syntax::Assign* statement;
  bool is_shown;  // by the generated repr
};

// Nothing if the class itself has no such decorator.
std::optional<Record> record_of(const Class& cls);

// The fields in the class's own body.
std::vector<RecordField> own_record_fields(const Class& cls);

// The same over the class and its decorated bases, bases first.
std::vector<RecordField> record_fields(const Class& cls);

// Whether the decorator takes this attribute off the class, leaving it to instances.
bool is_removed_by_decorator(const Class& cls, const Definition& member);

}  // namespace reprlint::model
