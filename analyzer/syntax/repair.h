// Prepares the source of one statement, less its blocks, for tree-sitter.
//
// The text is copied as it is written, except where tree-sitter's Python grammar would reject or
// misread valid code. Each such repair is described where it is made, and has a test named after
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/syntax/clauses.h"
#include "analyzer/syntax/problem.h"
#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// From this position in the repaired code on, bytes stand for those from this offset in the source.
struct Anchor {
  std::uint32_t position;
  Offset offset;
};

struct Repaired {
  std::string code;
  std::vector<Anchor> anchors;
  std::vector<Anchor> stars;       // from what is unpacked to its `*`, which was taken out
  std::vector<Anchor> as_targets;  // from a target to its `as`, for which a comma stands
  std::optional<Problem> problem;  // if set, the rest is incomplete

  // The offset in the source of a position in the code.
  [[nodiscard]] Offset origin(std::uint32_t position) const;
};

// The grammar takes some names for keywords: `type(self).n = 1` for an alias, `print >> f` for
// Python 2's statement. And it gives `_` in a pattern no node.
bool is_misread_name(std::string_view name);

// Each header takes one line. The grammar lets a block be empty.
Repaired repair_statement(std::string_view text, std::span<const Clause> clauses);

// `text` is what could stand between parentheses, and the code has them.
Repaired repair_expression(std::string_view text);

}  // namespace reprlint::syntax
