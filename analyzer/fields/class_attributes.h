// What code outside a class's body does to the attributes of the class itself.
#pragma once

#include <string_view>

#include "analyzer/model/symbol.h"

namespace reprlint::fields {

// Whether a metaclass, a class method or a descriptor gives the class this attribute or fills it.
bool is_supplied_to_class(const model::Class& cls, std::string_view name);

// Whether some function of the class's module assigns it again.
bool is_reassigned(const model::Class& cls, std::string_view name);

// Whether the metaclass picks out the functions of a class's body, as it must to wrap them.
bool wraps_members(const model::Class& metaclass);

}  // namespace reprlint::fields
