#pragma once

#include <string>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::fields {

// The fields that the `__new__` methods of a class and its bases plainly assign, under no
// condition and before the instance is used. A run may show more.
std::vector<std::string> fields_set_by_new(const model::Class& cls);

}  // namespace reprlint::fields
