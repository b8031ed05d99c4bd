// Passes over a function's body without reading its lines. Only a string in triple quotes can hide
// the line that ends it, so nothing else in it need be looked at.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

struct BodyEnd {
  Offset code;            // where its last statement ends
  std::size_t next_line;  // where the line after it starts, or the text's size
};

// `start` is that of the line after the header. `indents` are those of the blocks that are open at
// the header, its own last. Nothing if the body may hold a class, or is too unusual to be sure of.
// A line that is outdented inside brackets is mistaken for the end, which leaves them unbalanced.
std::optional<BodyEnd> find_body_end(std::string_view text, std::size_t start,
                                     std::span<const int> indents);

// False only if no line of the text starts a class statement.
bool may_hold_class(std::string_view text);

}  // namespace reprlint::syntax
