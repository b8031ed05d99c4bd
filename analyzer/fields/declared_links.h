// Links that two classes declare: `team: Team` in `Player`, and `players: list[Player]` in `Team`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fields/field.h"

namespace reprlint::fields {

void add_declared_links(const model::Class& cls, std::string_view name, Links& links);

// The fields that have one, and that the class's body declares.
const std::vector<std::string>& declared_links(const model::Class& cls);

}  // namespace reprlint::fields
