// Prints trees as S-expressions, for tests. tests/source/ast_dump.py prints the same from `ast`.
#pragma once

#include <string>

#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// With `spans`, each node outside an f-string ends with "@begin-end". A kUnknown node is "?".
std::string print(const Expr& expr, bool spans = false);
std::string print(const Stmt& stmt, bool spans = false);

}  // namespace reprlint::syntax
