// Links that a function makes between two of its variables:
// `team.captain = player`, and then `player.team = team`.
#pragma once

#include <string_view>

#include "analyzer/fields/field.h"

namespace reprlint::fields {

// Those that the functions of `module` make from the field `name` of a `cls`.
void add_outside_links(const model::Class& cls, const model::Module& module, std::string_view name,
                       Links& links);

}  // namespace reprlint::fields
