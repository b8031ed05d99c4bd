// Which names a stretch of code uses, read from its tokens. That costs less than parsing it, and
// unlike a search of its text is not misled by spacing, comments or strings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reprlint::model {

// `holder.name`
struct AttributeUse {
  std::string name;
  bool is_called = false;
  bool is_assigned = false;
};

std::vector<AttributeUse> attributes_used(std::string_view code, std::string_view holder);

// Whether it calls a method of this name on anything.
bool calls_method(std::string_view code, std::string_view name);

// Whether the variable is used as a whole, as in `f(name)`, and not only for its attributes.
bool uses_whole(std::string_view code, std::string_view variable);

bool uses_variable(std::string_view code, std::string_view variable);

}  // namespace reprlint::model
