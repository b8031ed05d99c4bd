#pragma once

#include <span>
#include <vector>

#include "runtime/native/python/object.h"

// Taking a code object apart, and putting it together again with checks between its instructions.
namespace reprlint::native {

// Offsets count code units, of two bytes each.
struct Instruction {
  int offset = 0;  // of its first prefix
  int end = 0;     // just past its caches
  int opcode = 0;
  int argument = 0;
  int caches = 0;
  int target = -1;  // where it may jump to
};

// As compiled, without the interpreter's specialisations. Throws std::bad_alloc.
std::vector<Instruction> instructions_of(PyCodeObject* code);

// What to evaluate around one instruction. Either may be null.
struct Checks {
  Ref before;
  Ref after;
};

// A copy of `code` that evaluates `-check`, and drops the result, at each of those places. That
// takes one more slot of stack. Null, with an exception set, on failure.
Ref with_checks(PyCodeObject* code, std::span<const Instruction> instructions,
                std::span<const Checks> checks);

}  // namespace reprlint::native
