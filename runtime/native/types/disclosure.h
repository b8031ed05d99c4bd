#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/python/object.h"

// Which stored fields may be shown. A repr may leave a field out on purpose, and a placeholder must
// not give away what it would have kept. Nothing here runs Python code.
namespace reprlint::native {

struct DeclaredField {
  std::string name;
  bool is_shown = true;  // false if it is left out of the repr, or masked in it
};

// Those of a dataclass, an attrs class or a pydantic model, in order.
std::vector<DeclaredField> declared_fields(PyTypeObject* type);

// Whether the catalog takes a field of this name for a secret.
bool is_secret_name(std::string_view name);

// Whether the text is an address with a password in it.
inline bool has_login(std::string_view text) {
  const size_t scheme = text.find("://");
  return scheme != std::string_view::npos && text.find('@', scheme) != std::string_view::npos;
}

}  // namespace reprlint::native
