// What the source says that a value is.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::fields {

struct Type {
  catalog::Trait trait = catalog::Trait::kNone;
  bool is_mapping = false;         // so iterating over it gives keys, and not what was put in
  bool has_every_key = false;      // as a `defaultdict` has
  bool holds_collections = false;  // so its length says little of its size
  std::vector<const model::Class*> classes;  // those with source that it may be
  std::string_view library_type;  // a name under which the catalog may describe its methods
  std::vector<Type> items;        // at most one: what it holds, if anything is known of that

  // Whether there is something to follow.
  [[nodiscard]] bool is_known() const {
    return !classes.empty() || !library_type.empty() || !items.empty();
  }
  [[nodiscard]] const Type* item() const { return items.empty() ? nullptr : &items.front(); }

  void note(catalog::Trait seen);
  void note_item(const Type& item);
  void merge(const Type& other);

  // Notes that it is an instance of `maker`, or what the catalog says that calling it gives.
  void note_made_by(const model::Symbol& maker);

  bool operator==(const Type& other) const;
};

// What an annotation says. `Self` means `owner`, which may be null.
Type declared_type(const model::Module& module, const model::Class* owner,
                   const syntax::Expr& annotation);

}  // namespace reprlint::fields
