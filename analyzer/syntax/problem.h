#pragma once

#include <string_view>

#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// Text that is not Python, or that is past a limit.
struct Problem {
  Offset offset;
  std::string_view reason;  // a constant
};

inline constexpr std::string_view kInvalidSyntax = "invalid syntax";

}  // namespace reprlint::syntax
