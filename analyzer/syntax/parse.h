// Parses one statement or expression of a module. Safe in several threads, each with its own arena.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "analyzer/syntax/problem.h"
#include "analyzer/syntax/tree.h"
#include "common/support/arena.h"

namespace reprlint::syntax {

// Part of a module's text. The tree points into it, so it must live as long as the arena.
struct Excerpt {
  std::string_view text;
  Offset offset = 0;  // of its first byte in the module
};

// `tree` is never null. With a problem, it is kUnknown in whole or in part.
template <typename Tree>
struct Parsed {
  const Tree* tree;
  std::optional<Problem> problem;
};

// A simple statement, or a function with its decorators. If only the function's body is at fault,
// that becomes one kUnknown statement; `header_size` says where it starts.
Parsed<Stmt> parse_statement(Excerpt excerpt, Arena& arena, std::size_t header_size = 0);

// `header` is the class's decorators and header, through the colon; `end` is that of its body.
Parsed<Stmt> parse_class(Excerpt header, Offset end, Arena& arena);

Parsed<Expr> parse_expression(Excerpt excerpt, Arena& arena);

// The expression that a string holds. Each of its nodes has the string's span.
const Expr& parse_string(const Literal& string, Arena& arena);

// Parses a whole module, only to find its first syntax error.
std::optional<Problem> find_syntax_error(std::string_view text);

}  // namespace reprlint::syntax
