// What this stage keeps of each class. It is private to the stage.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analyzer/fields/field.h"
#include "analyzer/model/class.h"

namespace reprlint::fields {

// A field that an annotation or a descriptor declares to hold instances of some class.
struct Declaration {
  std::string name;
  const model::Class* owner;
  const model::Class* holds;
  bool is_collection;
  bool is_in_body;  // and not in the constructor
};

// A function of the class's module that writes an attribute of something other than `self`.
struct OutsideWriter {
  const model::Class* cls;  // null unless it is a method
  const outline::Statement* function;
};

struct Surveys : model::Class::Annex {
  Memo<std::string, std::unique_ptr<Field>> own;
  Memo<std::string, Field> merged;
  Memo<std::string, const Field*> inherited;

  Memo<std::string, std::vector<OutsideWriter>> outside_writers;
  Memo<std::string, std::vector<Link>> links;
  Lazy<std::vector<Declaration>> declarations;
  Lazy<std::vector<std::string>> assigned;
  Lazy<std::vector<std::string>> linked;
  Lazy<std::vector<std::string>> declared_links;

  Memo<std::string, bool> supplies;  // as a metaclass
  Lazy<bool> wraps_members;
};

}  // namespace reprlint::fields
