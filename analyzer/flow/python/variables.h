// Reading and assigning names: locals, closures, and the attributes of modules and classes.
#pragma once

#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

Value read_variable(Machine& m, Text name);
void write_variable(Machine& m, Text name, const Value& value);
void declare(Machine& m, const syntax::Global& statement);

// Assigns to a name, an attribute, an item or a group of them.
void assign(Machine& m, const syntax::Expr& target, const Value& value);

// Keeps a comprehension's variables from overwriting the function's while it lives.
class InnerScope {
 public:
  InnerScope(Machine& m, const syntax::Comprehension& comprehension);
  InnerScope(const InnerScope&) = delete;
  InnerScope& operator=(const InnerScope&) = delete;
  ~InnerScope();

 private:
  void shadow(Machine& m, const syntax::Expr& target);

  Frame* frame_;
  std::vector<std::pair<std::size_t, Cell*>> shadowed_;
};

}  // namespace reprlint::flow
