// Rewrites a piece of source into the shape that tree-sitter is given.
//
// Every name becomes `a` and every literal `0`, each statement takes one line, and the constructs
// that the grammar misreads are spelled in ways that it does not. So
//
//     print(*self.items, sep="\n")  # one a line
//
// becomes `a(a.a,a=0)`. Lowering reads the real text back through `origins`. Shapes repeat far more
// often than statements do, which assemble.h makes use of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/syntax/problem.h"
#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// Where a byte of the shape came from. What was added has an empty span.
struct Origin {
  // A token that was left out just before this one.
  enum class Lead : std::uint8_t {
    kNone,
    kStar,  // unpacking, which the grammar binds too tightly
    kAs,    // in `with` and `except`, where a comma stands for it
    kLazy,  // before an import
  };
  Span span;
  Offset lead_begin = 0;
  Lead lead = Lead::kNone;
};

struct Shape {
  std::string code;
  std::vector<Origin> origins;     // one for each byte of the code, as offsets into the text
  std::optional<Problem> problem;  // if set, the shape is incomplete

  // Invalid syntax at this position in the code.
  [[nodiscard]] Problem problem_at(std::size_t position) const;
};

// `text` is a module, or one statement from its first token. A header with no body is given `pass`.
Shape shape_of_statement(std::string_view text);

// `text` is what could stand between parentheses, and so does the shape.
Shape shape_of_expression(std::string_view text);

}  // namespace reprlint::syntax
