#pragma once

#include <string>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// Adds " min=-3.1 max=2.8 nan=12 first=[0.5, nan, 1]" for the numbers in these arrays, which are
// read from memory, with none of their library's operators. Each exports a buffer, or is a tuple of
// an address, a type code as in `struct` (with `E` for bfloat16), the size of an item, a shape, and
// strides in items.
void add_number_facts(std::span<PyObject* const> arrays, std::string& facts);

}  // namespace reprlint::native
