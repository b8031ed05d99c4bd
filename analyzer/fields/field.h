// What a class's methods do with one instance attribute. This stands in for a built instance,
// whose history is unknown: it ignores the order of statements, and runs nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fields/type.h"
#include "analyzer/model/symbol.h"

namespace reprlint::fields {

// A way back to the instance from what one of its fields holds.
struct Link {
  enum class Kind : std::uint8_t {
    kSelf,       // it holds the instance itself
    kOwnMethod,  // it holds the instance's bound method `name`
    kPartner,    // it holds a `partner`, whose field `name` holds the instance, or its `method`
  };
  Kind kind;
  std::string_view name;
  const model::Class* partner = nullptr;
  bool is_in_collection = false;                // the field holds a collection of them
  bool returns_in_collection = false;           // the partner's field holds a collection
  const outline::Statement* made_by = nullptr;  // the method, unless it is a constructor
  std::string_view method;

  friend bool operator==(const Link&, const Link&) = default;
};

using Links = std::vector<Link>;

// Unless it is there already.
void add_link(Links& links, const Link& link);

// A method that users call to give a field something new.
struct Setter {
  const model::Class* cls;
  const outline::Statement* method;

  // Whether it calls the instance's method of this name, or assigns that attribute.
  [[nodiscard]] bool also_uses(std::string_view name) const;

  // Whether it calls a private helper or reaches into `__dict__`, and so may drop a cache unseen.
  [[nodiscard]] bool has_hidden_effects() const;

  friend bool operator==(const Setter&, const Setter&) = default;
};

// A name that a method assigns to a field, and that may be a class or a function:
// `self.link_class = Link`, or `self.send = self.send_later`.
struct NamedValue {
  const model::Class* cls;  // that has the method
  const syntax::Expr* expr;
  bool is_member;  // `self.name`

  friend bool operator==(const NamedValue&, const NamedValue&) = default;
};

struct Field : Type {
  bool is_assigned = false;
  bool is_set_by_constructor = false;
  bool has_first_value = false;        // the same, but an annotation alone does not show it
  bool is_set_on_class = false;        // by a class method, such as `__init_subclass__`
  bool holds_argument = false;         // something that a caller passed in
  bool holds_all_arguments = false;    // `__new__` keeps those of the constructor's call there
  bool starts_empty = false;           // it may be None or an empty collection at first
  bool is_given_value = false;         // a constructor may make it something else
  bool grows = false;                  // other methods add items to it
  bool gives_length_or_items = false;  // `__len__` or `__iter__` only asks it
  std::string_view copies;             // the instance's attribute that a constructor copies into it
  std::vector<const outline::Statement*> changed_by;  // methods other than constructors
  std::vector<Setter> setters;
  std::vector<Link> links;
  std::vector<NamedValue> named_values;

  void merge(const Field& other);

  friend bool operator==(const Field&, const Field&) = default;
};

// Looks at the class's own body. A private name is given as the body spells it.
Field survey_field(const model::Class& cls, std::string_view name);

// The fields that the class's own methods assign or add to, mangled.
std::vector<std::string> assigned_fields(const model::Class& cls);

}  // namespace reprlint::fields
