// Writes to an attribute that are not a method's writes to its own instance.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/fields/method.h"

namespace reprlint::fields {

struct OutsideWrite {
  Method function;
  Write write;
};

// Those in the functions and methods of a module that has a class, whatever they are made on.
const std::vector<OutsideWrite>& outside_writes(const model::Module& module, std::string_view name);

}  // namespace reprlint::fields
