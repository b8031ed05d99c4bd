// What this stage keeps of each class and module. It is private to the stage.
#pragma once

#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "analyzer/fields/field.h"
#include "analyzer/fields/outside.h"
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

struct Surveys : model::Annex {
  Memo<std::string, std::unique_ptr<Field>> own;
  Memo<std::string, Field> merged;
  Memo<std::string, const Field*> inherited;

  Memo<std::string, std::vector<Link>> links;
  Lazy<std::vector<Declaration>> declarations;
  Lazy<std::vector<std::string>> assigned;
  Lazy<std::vector<std::string>> linked;
  Lazy<std::vector<std::string>> declared_links;
  Lazy<std::vector<std::string>> stored;
  Lazy<std::vector<std::string>> credentials;
  Memo<std::string, std::vector<const model::Class*>> given;

  Memo<std::string, bool> supplies;  // as a metaclass
  Lazy<bool> wraps_members;
};

// A module's functions, by the names that occur in them as attributes or as strings. A method's
// `self.name` does not count.
struct WriterIndex {
  struct Function {
    const outline::Class* cls;  // null unless it is a method
    const outline::Statement* statement;
  };

  std::vector<Function> functions;
  std::vector<outline::Mention> mentions;  // of `functions`, in order
};

// The links that one write makes, from an instance of any of `holders`.
struct OutsideLinks {
  std::vector<const model::Class*> holders;
  std::vector<Link> links;
};

// The classes on which a module's functions assign an attribute.
struct Reassigned {
  std::unordered_set<const model::Class*> classes;
  bool is_on_any = false;  // as by `type(argument).name = ...`
};

// These are found once for all of a module's classes, of which generated code has thousands.
struct ModuleSurveys : model::Annex {
  Lazy<WriterIndex> writers;
  Memo<std::string, std::vector<OutsideWrite>> writes;
  Memo<std::string, std::vector<OutsideLinks>> links;
  Memo<std::string, std::vector<const model::Class*>> assigners;
  Memo<std::string, Reassigned> reassigned;
};

}  // namespace reprlint::fields
