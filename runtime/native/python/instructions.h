#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/native/python/object.h"

// A function's bytecode, in a form that is the same for every CPython.
namespace reprlint::native {

enum class Op : std::uint8_t {
  kOther,    // leaves some new value on top of the stack
  kDiscard,  // only takes values off the stack, or nothing
  kLoadConstant,
  kLoadLocal,  // `argument` indexes the frame's locals, cells included
  kLoadGlobal,
  kLoadAttribute,
  kLoadSuperAttribute,
  kLoadItem,
  kLoadNothing,  // the empty slot beside a function that is about to be called
  kStoreLocal,
  kStoreGlobal,  // these three also delete
  kStoreAttribute,
  kStoreItem,  // `argument` values lie above the container
  kUpdate,     // `+=` and the like
  kBuild,      // makes a list, dict or set
  kMakeFunction,
  kCall,     // `argument` values lie above the function and its slot
  kIterate,  // draws from the value on top
  kCopy,
  kSwap,
  kJump,
  kBranch,
  kReturn,
  kRaise,
  kReraise,
  kEnterHandler,
  kMatchException,
  kCallExit,  // of a `with` block that an exception is leaving
};

struct Instruction {
  int offset = 0;  // in code units
  int next = 0;    // the offset just past it
  Op op = Op::kOther;
  int argument = 0;
  PyObject* object = nullptr;  // its name, or its constant where that is known; borrowed
  int effect = 0;              // on the height of the stack
  int target = -1;             // where it may jump to
  int jump_effect = 0;
};

// Instructions from `start` up to `end` jump to `target` when they raise, and keep `depth` values.
struct TryRange {
  int start = 0;
  int end = 0;
  int target = 0;
  int depth = 0;
  bool saves_offset = false;
};

struct Bytecode {
  std::vector<Instruction> instructions;
  std::vector<TryRange> ranges;

  // The instructions from the one that covers `offset` on.
  std::span<const Instruction> from(int offset) const;

  // The range that covers `offset`, or null.
  const TryRange* range_at(int offset) const;

  // Where the outermost loop around `offset` starts; -1 if there is none.
  int loop_around(int offset) const;
};

// Runs no Python code. Throws std::bad_alloc.
Bytecode bytecode_of(PyCodeObject* code);

}  // namespace reprlint::native
