#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/python/object.h"

// Which types have a summary: a few cheap facts that can stand for a value.
namespace reprlint::native {

// It lives for good.
struct Summary {
  using Path = std::vector<PyObject*>;  // of attributes

  struct Fact {
    std::string name;
    Path path;
  };

  // From the catalog.
  std::vector<Fact> facts;
  Path size;
  std::string_view type;     // the class that has it, as opposed to a subclass
  std::string_view at_hand;  // these two name functions in _arrays.py
  std::string_view numbers;
  bool is_stored = false;  // the facts are the program's data

  // From the user.
  Ref facts_function;
  Ref size_function;

  bool has_size() const { return !size.empty() || size_function; }
};

// That of the nearest class in the type's MRO that has one, or null. Runs no Python code.
const Summary* summary_for(PyTypeObject* type);

// `size` may be None. Records that were made earlier must then be refreshed.
void register_summary(PyObject* type, PyObject* facts, PyObject* size);

}  // namespace reprlint::native
