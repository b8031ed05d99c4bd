#pragma once

#include "runtime/native/python/object.h"

namespace reprlint::native {

// Thrown up to the entry point when something that belongs to the program was raised inside a repr.
struct Interrupt {
  Ref exception;
};

}  // namespace reprlint::native
