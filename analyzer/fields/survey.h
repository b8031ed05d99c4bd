// What the methods of a class and its bases do with each instance attribute. Thread-safe, and
// worked out when first asked for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fields/field.h"

namespace reprlint::fields {

// A private name is given mangled. The result lives as long as the class.
const Field& field_of(const model::Class& cls, std::string_view name);

}  // namespace reprlint::fields
