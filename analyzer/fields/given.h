// What a field holds, going by the calls of its class.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::fields {

// `WebStore`, if a function of the class's module calls `Folder(WebStore(url))` and the constructor
// keeps that argument in the field.
const std::vector<const model::Class*>& classes_given(const model::Class& cls,
                                                      std::string_view field);

}  // namespace reprlint::fields
