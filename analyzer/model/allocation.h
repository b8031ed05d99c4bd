#pragma once

#include <string>
#include <vector>

namespace reprlint::model {

class Class;

// The fields that the `__new__` methods of a class and its bases plainly assign, under no
// condition and before the instance is used. A run may show more.
std::vector<std::string> fields_set_by_new(const Class& cls);

}  // namespace reprlint::model
