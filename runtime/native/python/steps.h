#pragma once

#include <cstdint>

#include "runtime/native/python/bytecode.h"

// What an instruction does, in words that are the same for every CPython.
namespace reprlint::native {

struct Step {
  enum class Kind : std::uint8_t {
    kNone,     // it only moves values about, and runs no other code
    kUnknown,  // `await`, `from m import *`, or an instruction that is new to us
    kOther,    // it may loop, or hash a key, and has no operand to judge

    // These three follow their instruction.
    kStarted,  // the function has its cells and its `**keywords`
    kMade,     // the values may be new
    kCaught,   // `except`

    kCall,      // the first operand that is not null is the function
    kCallStar,  // likewise, and the last is `*arguments`
    kEnter,     // `with x`
    kRaise,     // with no operand, a bare `raise`
    kLoadAttribute,
    kLoadInherited,   // `super().name`
    kStoreAttribute,  // each store may also be a `del`
    kStoreGlobal,
    kLoadName,  // in a class body or under `exec`
    kStoreName,
    kLoadCell,  // a variable of an enclosing function
    kStoreCell,
    kLoadItem,
    kStoreItem,
    kOperate,   // `a + b`, `a < b`, `-a`
    kMultiply,  // `a * b`
    kModulo,    // `a % b`
    kContains,  // `a in b`
    kTest,      // `if x`
    kFormat,    // f"{x}"
    kIterate,   // `for _ in x`, as it starts
    kAdvance,   // likewise, at each turn
    kUnpack,    // `a, b = x`, `[*x]`, `{**x}`
    kMatch,     // `case Point(x=1)`
  };

  Kind kind = Kind::kNone;
  int count = 0;  // of operands, which are neighbours on the stack
  int skip = 0;   // values that lie above them
  // The attribute or the global, or for `a += b` the method that is tried first. It is borrowed
  // from the code, or interned for good.
  PyObject* name = nullptr;
  int local = 0;  // which holds the cell
};

// Before `CALL` in 3.11; in later versions it is `NOP`.
extern const int kPrepareCall;

// What reads a function's argument.
extern const int kLoadArgument;

Step step_of(const PyCodeObject* code, const Instruction& instruction);

// What there is to note once the instruction has run.
Step step_after(const PyCodeObject* code, const Instruction& instruction);

// 1 for an instruction that may jump forward, -1 for one that may jump back, and else 0.
int direction_of(int opcode);

// The attribute or the global that the instruction loads; borrowed.
PyObject* name_in(const PyCodeObject* code, const Instruction& instruction);

}  // namespace reprlint::native
