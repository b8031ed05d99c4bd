// What a class's methods do with one instance attribute. This stands in for a built instance,
// whose history is unknown: it ignores the order of statements, and runs nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

// A way back to the instance from what one of its fields holds.
struct Link {
  enum class Kind : std::uint8_t {
    kSelf,       // it holds the instance itself
    kOwnMethod,  // it holds the instance's bound method `name`
    kPartner,    // it holds a `partner`, whose field `name` holds the instance, or its `method`
  };
  Kind kind;
  std::string_view name;
  const Class* partner = nullptr;
  bool is_in_collection = false;                // the field holds a collection of them
  bool returns_in_collection = false;           // the partner's field holds a collection
  const outline::Statement* made_by = nullptr;  // the method, unless it is a constructor
  std::string_view method;

  friend bool operator==(const Link&, const Link&) = default;
};

// A method that users call to give a field something new, and that calls no private helper.
struct Setter {
  const outline::Statement* method;
  std::vector<std::string> also_uses;  // the instance's methods that it calls, and what it assigns

  friend bool operator==(const Setter&, const Setter&) = default;
};

struct Field {
  bool is_assigned = false;
  bool is_set_by_constructor = false;
  bool has_first_value = false;  // the same, but an annotation alone does not show it
  bool is_set_on_class = false;  // by a class method, such as `__init_subclass__`
  bool holds_argument = false;   // something that a caller passed in
  bool is_mapping = false;       // so iterating over it gives keys, and not what was put in
  catalog::Trait trait = catalog::Trait::kNone;
  std::vector<const Class*> classes;                  // those with source that it may be
  std::vector<const outline::Statement*> changed_by;  // methods other than constructors
  std::vector<Setter> setters;
  std::vector<Link> links;

  void note(catalog::Trait seen);
  void note(const Class& seen);
  void merge(const Field& other);

  friend bool operator==(const Field&, const Field&) = default;
};

// Looks at the class's own body. A private name is given as the body spells it.
Field survey_field(const Class& cls, std::string_view name);

// The fields that the class's own methods may give a link.
std::vector<std::string> fields_near_links(const Class& cls);

}  // namespace reprlint::model
