#pragma once

#include <vector>

#include "runtime/native/python/object.h"

// What a function's bytecode says about it. Nothing here runs Python code; all may throw
// std::bad_alloc.
namespace reprlint::native {

struct Body {
  std::vector<int> handler_lines;  // sorted: lines in `except` and `finally`, and `with` headers
  bool catches_all = false;        // has a handler, and mentions BaseException
  bool stores = false;             // assigns to an attribute, item or global outside its handlers
};

Body read_body(PyCodeObject* code);

// The attributes that the code iterates over, as in `for x in self.a` or `list(self.a)`. The names
// are borrowed from it.
std::vector<PyObject*> iterated_attributes(PyCodeObject* code);

// A function whose whole body is `return repr(self.NAME)` or `return self.NAME`.
struct Delegation {
  PyObject* attribute = nullptr;  // borrowed from the code; null for any other function
  bool takes_repr = false;
};

Delegation delegation_of(const PyFunctionObject* function);

}  // namespace reprlint::native
