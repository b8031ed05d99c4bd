#pragma once

#include <compare>
#include <optional>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

// Decides the tests that are settled before a program starts: `TYPE_CHECKING`, comparisons of
// `sys.version_info`, and module constants made from them. Any other test gives nothing.
std::optional<bool> decide(Site site, const syntax::Expr& test);

// Whether operands in this order satisfy the operator; nothing for `is` and `in`.
std::optional<bool> holds(syntax::Compare::Op op, std::strong_ordering order);

}  // namespace reprlint::model
