// Which of the statements that bind a name in one scope takes effect.
#pragma once

#include <cstdint>
#include <string_view>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

enum class Reach : std::uint8_t {
  kRuns,       // statements that may run
  kNeverRuns,  // those under `if TYPE_CHECKING`, another Python version and the like
};

// Looks at the statements of `scope` that come before `site`. The last one wins, except that the
// main arm of an undecided `if` or `try` is preferred to its fallback.
Symbol find_binding(const outline::Scope& scope, Site site, std::string_view name, Reach reach);

// False if a condition around the statement is known not to hold when the module is imported.
bool may_run(const Module& module, const outline::Statement& statement);

}  // namespace reprlint::model
