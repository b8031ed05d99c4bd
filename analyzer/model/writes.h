// The assignments in one function, whatever their order or conditions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/catalog/catalog.h"
#include "analyzer/syntax/tree.h"

namespace reprlint::model {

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

  // For kArgument.
  std::size_t position = 0;
  std::string_view keyword;
  bool is_starred = false;

  [[nodiscard]] bool inserts() const { return form == Form::kInsert || form == Form::kSetItem; }
};

std::vector<Write> writes_in(const syntax::Function& function, const catalog::Catalog& catalog);

// False if `text` cannot hold a write to the attribute `name`. It saves parsing the function.
bool may_write(std::string_view text, std::string_view name, const catalog::Catalog& catalog);

}  // namespace reprlint::model
