// The assignments in one function, whatever their order or conditions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/catalog/catalog.h"
#include "analyzer/model/module.h"
#include "analyzer/syntax/tree.h"
#include "analyzer/syntax/visit.h"

namespace reprlint::fields {

// `holder.name = value`, or for a local variable `name = value`, in any of its spellings.
struct Write {
  enum class Form : std::uint8_t {
    kAssign,
    kInsert,    // `value` goes into the collection that is there
    kSetItem,   // the same by `[key] =`, which an array of fixed size has too
    kChange,    // anything else: `+=`, `del`, `.sort()`
    kElement,   // a loop assigns each element of `value`
    kArgument,  // `holder.name(value)`, as a statement: the method may keep it
  };
  Form form;
  const syntax::Expr* holder;  // null for a local variable, and in `super().__setattr__`
  std::string_view name;
  const syntax::Expr* value = nullptr;       // may be null
  const syntax::Expr* annotation = nullptr;  // may be null
  bool is_local = false;
  bool is_to_item = false;  // `holder.name[key].append(value)`, a kChange

  // For kArgument.
  std::size_t position = 0;
  std::string_view keyword;
  bool is_starred = false;

  [[nodiscard]] bool inserts() const { return form == Form::kInsert || form == Form::kSetItem; }
};

// Those in the statements that may matter.
std::vector<Write> writes_in(const syntax::Function& function, const syntax::MayMatter& may_matter,
                             const model::Module& module);

struct Place {
  std::string_view name;
  bool is_local = false;  // and otherwise an attribute
};

// False only if no statement in `source` can be a write to the place, other than a kArgument. It
// reads tokens, to save parsing the many statements that only read a field.
bool may_write(std::string_view source, Place place, const catalog::Catalog& catalog);

}  // namespace reprlint::fields
