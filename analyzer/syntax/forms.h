// Most statements differ from an earlier one only in their names and strings, as `self.a = a` does
// from `self.size = size`. They have the same form, and the grammar gives them the same tree.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/syntax/concrete.h"
#include "common/support/memo.h"

namespace reprlint::syntax {

// Gives tree-sitter the first code of each form, and remembers its tree. Thread-safe.
class FormCache {
 public:
  // Gives what `parse_concrete` would.
  [[nodiscard]] ConcreteTree parse(std::string_view code) const;

 private:
  class Form;

  // A ConcreteNode whose positions are in the form.
  struct Node {
    Symbol symbol;
    std::uint16_t begin;
    std::uint16_t end;
    std::uint16_t first_child;
    std::uint16_t children;
  };

  static std::vector<Node> remember(const ConcreteTree& tree, const Form& form);

  LargeMemo<std::string, std::vector<Node>> trees_;  // empty for code that does not parse
};

}  // namespace reprlint::syntax
