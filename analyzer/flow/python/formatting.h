// Turning values into text, and the methods that this calls without naming them.
#pragma once

#include <string>
#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Joins pieces of text. The result is exact only if every piece is.
class TextBuilder {
 public:
  void add(const Value& piece);
  Value finish(Machine& m) const;

 private:
  std::string text_;
  bool is_exact_ = true;
  bool quotes_missing_name_ = false;
  Origin origin_;
  const Unknown* cut_from_ = nullptr;
  std::vector<Value> quoting_;  // the pieces that quote a credential
};

// `f"{value!r}"` and its kin. `conversion` is 'r', 's', 'a' or 0.
Value interpolate(Machine& m, const Value& value, char conversion, bool has_format_spec);

// `__repr__`, `__str__` or `__format__` as `owner` provides it, not in Python. `owner` may be null.
Value format_natively(Machine& m, Instance& instance, const model::Class* owner, Text method);

// Text made from the value's contents, without its own methods or those of its items.
Value serialise(Machine& m, const Value& value);

// `format % operand`.
Value format_percent(Machine& m, Text format, const Value& operand);

// `format.format(...)`, or `format.format_map(...)`.
Value format_braces(Machine& m, Text format, const Arguments& arguments, bool is_mapping);

}  // namespace reprlint::flow
