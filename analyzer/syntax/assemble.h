// Builds a shape's concrete tree out of the trees of its fragments.
//
// tree-sitter takes about a microsecond a token, and an environment's reprs reach over a million.
// But once each block is folded to `pass`, each condition, call, subscript, bracket and dotted name
// to `a`, and each item in brackets is taken alone, nearly every fragment has been seen before:
//
//     if a.a(a,a=0)>0:         a(a=0)      a(a>0)      return a      if a:pass
//      return a[a.a]
//
// So tree-sitter parses each distinct fragment once, and copies of its tree are grafted together.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "analyzer/syntax/concrete.h"
#include "common/support/arena.h"

namespace reprlint::syntax {

// The statements that parse_concrete() finds in valid code. Nothing if the shape is invalid or too
// unusual to fold; some invalid ones, such as `a()=0`, are accepted.
std::optional<std::span<const ConcreteNode>> assemble(std::string_view shape, Arena& arena);

}  // namespace reprlint::syntax
