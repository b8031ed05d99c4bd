// What type annotations say about a value.
#pragma once

#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

struct Annotated {
  // The classes and externals that the value may be, with unions and `Optional` opened.
  std::vector<Symbol> types;
  // Those that it may contain, at any depth: `Node` in `dict[str, list[Node]]`.
  std::vector<Symbol> contents;
};

// `Self` is taken to mean `owner`.
Annotated read_annotation(const Class& owner, const syntax::Expr& annotation);

}  // namespace reprlint::model
