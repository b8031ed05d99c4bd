// Writes to an attribute that are not a method's writes to its own instance.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/fields/method.h"

namespace reprlint::fields {

struct OutsideWrite {
  Method function;  // a plain function has no `self`, and borrows the class that was asked about
  Write write;
};

// Those in the functions and methods of the class's module, whatever object they are made on.
std::vector<OutsideWrite> outside_writes(const model::Class& cls, std::string_view name);

}  // namespace reprlint::fields
