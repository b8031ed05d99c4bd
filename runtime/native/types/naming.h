#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// Nothing here runs Python code.

// `__module__` and `__qualname__`, as the type now gives them.
std::string display_name(PyTypeObject* type);
std::string qualified_name(PyTypeObject* type);

// What a scan would call the module with these globals, first, then its other names. A script is
// both its file's stem and `__main__`.
std::vector<std::string> module_names(PyObject* globals);

// Every name by which a list may know this class, bases aside: first those from where its
// functions were defined, then its own, since libraries rewrite `__module__`.
std::vector<std::string> type_names(PyTypeObject* type);

// Whether `dotted`, a module's name and then the type's qualified name, leads to this very type.
// That identifies a class with no functions of its own and a rewritten `__module__`.
bool leads_to(std::string_view dotted, PyTypeObject* type);

// "path/to/file.py:12" for the type's `__repr__`, else its module's file, else empty.
std::string definition_of(PyTypeObject* type);

// What follows the last dot.
inline std::string_view last_part(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

}  // namespace reprlint::native
