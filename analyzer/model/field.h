// What a class's methods do with one instance attribute. This stands in for a built instance,
// whose history is unknown: it ignores the order of statements, and runs nothing.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

// A way back to the instance from what one of its fields holds.
struct Link {
  enum class Kind : std::uint8_t {
    kSelf,       // it holds the instance itself
    kOwnMethod,  // it holds the instance's bound method `name`
    kPartner,    // it holds a `partner`, whose field `name` holds the instance
  };
  Kind kind;
  std::string_view name;
  const Class* partner = nullptr;
  bool is_in_collection = false;                // the field holds a collection of them
  bool returns_in_collection = false;           // the partner's field holds a collection
  const outline::Statement* made_by = nullptr;  // the method, unless it is a constructor

  friend bool operator==(const Link&, const Link&) = default;
};

struct Field {
  bool is_assigned = false;
  bool is_set_by_constructor = false;
  bool is_set_on_class = false;  // by a class method, such as `__init_subclass__`
  bool holds_argument = false;   // something that a caller passed in
  catalog::Trait trait = catalog::Trait::kNone;
  std::vector<const Class*> classes;                  // those with source that it may be
  std::vector<const outline::Statement*> changed_by;  // methods other than constructors
  // Those of them that users call, and that do nothing unseen, such as dropping a cache.
  std::vector<const outline::Statement*> plainly_changed_by;
  std::vector<Link> links;

  void note(catalog::Trait seen);
  void note(const Class& seen);
  void merge(const Field& other);

  friend bool operator==(const Field&, const Field&) = default;
};

// Looks at the class's own body. A private name is given as the body spells it.
Field survey_field(const Class& cls, std::string_view name);

}  // namespace reprlint::model
