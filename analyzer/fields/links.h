// The ways back to an instance from what its fields hold. Besides those that a survey of the
// class's methods shows, there are those that are declared and those that other code makes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fields/field.h"

namespace reprlint::fields {

const std::vector<Link>& links_of(const model::Class& cls, std::string_view name);

// The fields that have a link.
const std::vector<std::string>& linked_fields(const model::Class& cls);

}  // namespace reprlint::fields
