#pragma once

#include <string_view>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// A new reference to a str with this ASCII text, or null with an exception set.
//
// A trace holds millions of texts and few different ones, and the program pays for each in memory
// and again in every collection. So a text that was asked for lately gets the same object again.
PyObject* shared_text(std::string_view ascii);

}  // namespace reprlint::native
