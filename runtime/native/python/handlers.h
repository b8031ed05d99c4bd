#pragma once

#include <optional>
#include <vector>

#include "runtime/native/python/instructions.h"

// What a function's `try` and `with` blocks would do with an exception that is not an `Exception`.
namespace reprlint::native {

// Follows such an exception from `offset` out of the function. Returns, for each `with` block that
// it leaves, how many values are on the stack up to that block's `__exit__`. Returns nothing if it
// is caught, or if a handler would do more than set a variable or a flag.
std::optional<std::vector<int>> exits_on_the_way_out(const Bytecode& bytecode, int offset);

// Each is sorted.
struct HandlerLines {
  std::vector<int> all;      // in `except` and `finally` blocks, and the headers of `with` blocks
  std::vector<int> cleanup;  // those that run whatever was raised: `finally`, and a bare `except`
};

HandlerLines handler_lines(PyCodeObject* code, const Bytecode& bytecode);

}  // namespace reprlint::native
