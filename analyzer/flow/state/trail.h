// The calls that lead somewhere, as a finding shows them.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/outline/module.h"

namespace reprlint::flow {

struct Step {
  const outline::Module* module;
  syntax::Span span;
  std::string_view function;
};

// From the entry point to the cause.
using Trail = std::vector<Step>;

}  // namespace reprlint::flow
