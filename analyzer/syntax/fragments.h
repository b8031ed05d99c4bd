#pragma once

#include <string_view>

#include "analyzer/syntax/concrete.h"

namespace reprlint::syntax {

// As parse_concrete(), for a small piece of code that is likely to come again. The tree is valid
// until this thread asks for another.
const ConcreteTree& parse_fragment(std::string_view code);

}  // namespace reprlint::syntax
