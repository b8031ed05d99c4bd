// Beside compat.h, this is the one file that knows how versions of CPython differ.

#include "runtime/native/python/instructions.h"

#include <opcode.h>

#include <algorithm>
#include <new>
#include <string_view>

namespace reprlint::native {
namespace {

constexpr int kVersion = PY_MINOR_VERSION;

enum class Direction : std::uint8_t { kNone, kForward, kBackward };

Direction direction_of(int opcode) {
  switch (opcode) {
    case FOR_ITER:
    case JUMP_FORWARD:
    case SEND:
#if PY_MINOR_VERSION == 11
    case JUMP_IF_FALSE_OR_POP:
    case JUMP_IF_TRUE_OR_POP:
    case POP_JUMP_FORWARD_IF_FALSE:
    case POP_JUMP_FORWARD_IF_TRUE:
    case POP_JUMP_FORWARD_IF_NONE:
    case POP_JUMP_FORWARD_IF_NOT_NONE:
      return Direction::kForward;
    case POP_JUMP_BACKWARD_IF_FALSE:
    case POP_JUMP_BACKWARD_IF_TRUE:
    case POP_JUMP_BACKWARD_IF_NONE:
    case POP_JUMP_BACKWARD_IF_NOT_NONE:
#else
    case POP_JUMP_IF_FALSE:
    case POP_JUMP_IF_TRUE:
    case POP_JUMP_IF_NONE:
    case POP_JUMP_IF_NOT_NONE:
      return Direction::kForward;
#endif
    case JUMP_BACKWARD:
    case JUMP_BACKWARD_NO_INTERRUPT:
      return Direction::kBackward;
    default:
      return Direction::kNone;
  }
}

// Whether an instruction only serves the interpreter, and says nothing about the source.
bool is_bookkeeping(int opcode) {
  switch (opcode) {
#if PY_MINOR_VERSION == 11
    case PRECALL:
#endif
#if PY_MINOR_VERSION <= 12
    case KW_NAMES:
#endif
#if PY_MINOR_VERSION >= 14
    case NOT_TAKEN:
#endif
    case COPY_FREE_VARS:
    case EXTENDED_ARG:
    case MAKE_CELL:
    case NOP:
    case RESUME:
      return true;
    default:
      return false;
  }
}

// For the instructions that become one of ours, with their own argument and effect.
Op op_of(int opcode) {
  switch (opcode) {
#if PY_MINOR_VERSION >= 12
    case END_FOR:
    case CLEANUP_THROW:
#endif
#if PY_MINOR_VERSION >= 14
    case POP_ITER:
#endif
    case DELETE_FAST:
    case DICT_MERGE:
    case DICT_UPDATE:
    case LIST_APPEND:
    case MAP_ADD:
    case POP_EXCEPT:
    case POP_TOP:
    case SET_ADD:
      return Op::kDiscard;
#if PY_MINOR_VERSION >= 12
    case LOAD_FAST_AND_CLEAR:
    case LOAD_FAST_CHECK:
#endif
#if PY_MINOR_VERSION >= 14
    case LOAD_FAST_BORROW:
#endif
    case LOAD_DEREF:
    case LOAD_FAST:
      return Op::kLoadLocal;
    case STORE_DEREF:
    case STORE_FAST:
      return Op::kStoreLocal;
#if PY_MINOR_VERSION <= 13
    case BINARY_SUBSCR:
      return Op::kLoadItem;
    case BUILD_CONST_KEY_MAP:
#endif
#if PY_MINOR_VERSION >= 12
    case BINARY_SLICE:
#endif
    case BUILD_LIST:
    case BUILD_MAP:
    case BUILD_SET:
      return Op::kBuild;
#if PY_MINOR_VERSION >= 13
    case SET_FUNCTION_ATTRIBUTE:
#endif
    case MAKE_FUNCTION:
      return Op::kMakeFunction;
    case CONTAINS_OP:
    case GET_ITER:
    case LIST_EXTEND:
    case SET_UPDATE:
    case UNPACK_EX:
    case UNPACK_SEQUENCE:
      return Op::kIterate;
#if PY_MINOR_VERSION == 12 || PY_MINOR_VERSION == 13
    case RETURN_CONST:
#endif
    case RETURN_VALUE:
      return Op::kReturn;
    case JUMP_BACKWARD:
    case JUMP_BACKWARD_NO_INTERRUPT:
    case JUMP_FORWARD:
      return Op::kJump;
    case PUSH_NULL:
      return Op::kLoadNothing;
    case COPY:
      return Op::kCopy;
    case SWAP:
      return Op::kSwap;
    case RAISE_VARARGS:
      return Op::kRaise;
    case RERAISE:
      return Op::kReraise;
    case PUSH_EXC_INFO:
      return Op::kEnterHandler;
    case CHECK_EXC_MATCH:
      return Op::kMatchException;
    case WITH_EXCEPT_START:
      return Op::kCallExit;
    default:
      return direction_of(opcode) != Direction::kNone ? Op::kBranch : Op::kOther;
  }
}

class Decoder {
 public:
  Decoder(const PyCodeObject* code, std::vector<Instruction>& out) : code_(code), out_(out) {}

  void decode(int opcode, int argument, int offset, int next) {
    offset_ = offset;
    next_ = next;
    if (is_bookkeeping(opcode) || decode_pair(opcode, argument) || decode_named(opcode, argument) ||
        decode_constant(opcode, argument) || decode_counted(opcode, argument)) {
      return;
    }
    Instruction& added =
        add(op_of(opcode), PyCompile_OpcodeStackEffectWithJump(opcode, argument, 0), argument);
    if (const Direction direction = direction_of(opcode); direction != Direction::kNone) {
      added.target = direction == Direction::kForward ? next + argument : next - argument;
      added.jump_effect = PyCompile_OpcodeStackEffectWithJump(opcode, argument, 1);
    }
  }

 private:
  Instruction& add(Op op, int effect, int argument = 0, PyObject* object = nullptr) {
    if (effect == PY_INVALID_STACK_EFFECT) effect = 0;
    return out_.emplace_back(Instruction{offset_, next_, op, argument, object, effect});
  }

  static PyObject* item(PyObject* tuple, int index) {
    return index < PyTuple_GET_SIZE(tuple) ? PyTuple_GET_ITEM(tuple, index) : nullptr;
  }

  void add_named(Op op, int effect, int index, bool to_call = false) {
    add(op, effect, 0, item(code_->co_names, index));
    if (to_call) add(Op::kLoadNothing, 1);
  }

  // Two instructions that the compiler has fused.
  bool decode_pair([[maybe_unused]] int opcode, [[maybe_unused]] int argument) {
#if PY_MINOR_VERSION >= 13
    const bool loads_first = opcode == LOAD_FAST_LOAD_FAST
#if PY_MINOR_VERSION >= 14
                             || opcode == LOAD_FAST_BORROW_LOAD_FAST_BORROW
#endif
        ;
    const bool loads_second = loads_first || opcode == STORE_FAST_LOAD_FAST;
    if (loads_second || opcode == STORE_FAST_STORE_FAST) {
      constexpr int kBase = 16;
      add(loads_first ? Op::kLoadLocal : Op::kStoreLocal, loads_first ? 1 : -1, argument / kBase);
      add(loads_second ? Op::kLoadLocal : Op::kStoreLocal, loads_second ? 1 : -1, argument % kBase);
      return true;
    }
#endif
    return false;
  }

  bool decode_named(int opcode, int argument) {
    const bool is_odd = argument % 2 != 0;
    switch (opcode) {
      case LOAD_GLOBAL:
        if (kVersion <= 12 && is_odd) add(Op::kLoadNothing, 1);
        add_named(Op::kLoadGlobal, 1, argument / 2, kVersion > 12 && is_odd);
        return true;
      case LOAD_ATTR:
        add_named(Op::kLoadAttribute, 0, kVersion == 11 ? argument : argument / 2,
                  kVersion > 11 && is_odd);
        return true;
#if PY_MINOR_VERSION == 11
      case LOAD_METHOD:
        add_named(Op::kLoadAttribute, 0, argument, /*to_call=*/true);
        return true;
#else
      case LOAD_SUPER_ATTR:
        add_named(Op::kLoadSuperAttribute, -2, argument / 4, is_odd);
        return true;
#endif
      case STORE_ATTR:
      case DELETE_ATTR:
        add_named(Op::kStoreAttribute, opcode == STORE_ATTR ? -2 : -1, argument);
        return true;
      case STORE_GLOBAL:
      case DELETE_GLOBAL:
        add_named(Op::kStoreGlobal, opcode == STORE_GLOBAL ? -1 : 0, argument);
        return true;
      default:
        return false;
    }
  }

  bool decode_constant(int opcode, int argument) {
    PyObject* constant = nullptr;
    if (opcode == LOAD_CONST) {
      constant = item(code_->co_consts, argument);
#if PY_MINOR_VERSION >= 14
    } else if (opcode == LOAD_SMALL_INT) {
      constant = PyLong_FromLong(argument);  // immortal
    } else if (opcode == LOAD_COMMON_CONSTANT) {
      constexpr int kNone = 7;
      constexpr int kTrue = 9;
      constexpr int kFalse = 10;
      if (argument == kNone) constant = Py_None;
      if (argument == kTrue) constant = Py_True;
      if (argument == kFalse) constant = Py_False;
#endif
    } else {
      return false;
    }
    add(Op::kLoadConstant, 1, 0, constant);
    return true;
  }

  // Those whose argument we replace with a count of values.
  bool decode_counted(int opcode, int argument) {
    switch (opcode) {
#if PY_MINOR_VERSION >= 13
      case CALL_KW:
        ++argument;
        [[fallthrough]];
#endif
      case CALL:
        add(Op::kCall, -argument - 1, argument);
        return true;
#if PY_MINOR_VERSION >= 12
      case STORE_SLICE:
        add(Op::kStoreItem, -4, 2);
        return true;
      case CALL_INTRINSIC_1:  // in a handler, it only turns StopIteration into RuntimeError
        add(argument == 3 ? Op::kDiscard : Op::kOther, 0);
        return true;
#endif
      case STORE_SUBSCR:
      case DELETE_SUBSCR:
        add(Op::kStoreItem, opcode == STORE_SUBSCR ? -3 : -2, 1);
        return true;
      case BINARY_OP:
        add(argument > NB_INPLACE_XOR    ? Op::kLoadItem
            : argument >= NB_INPLACE_ADD ? Op::kUpdate
                                         : Op::kOther,
            -1);
        return true;
      default:
        return false;
    }
  }

  const PyCodeObject* code_;
  std::vector<Instruction>& out_;
  int offset_ = 0;
  int next_ = 0;
};

// The table is a run of four numbers per range, each in six-bit groups with a continuation bit.
std::vector<TryRange> try_ranges(const PyCodeObject* code) {
  std::string_view table(PyBytes_AS_STRING(code->co_exceptiontable),
                         static_cast<size_t>(PyBytes_GET_SIZE(code->co_exceptiontable)));
  const auto take = [&table] {
    unsigned number = 0;
    for (bool more = true; more && !table.empty(); table.remove_prefix(1)) {
      const unsigned byte = static_cast<unsigned char>(table.front());
      number = number << 6U | (byte & 0x3FU);
      more = (byte & 0x40U) != 0;
    }
    return static_cast<int>(number);
  };
  std::vector<TryRange> ranges;
  while (!table.empty()) {
    const int start = take();
    const int end = start + take();
    const int target = take();
    const int depth = take();
    ranges.push_back({start, end, target, depth / 2, depth % 2 != 0});
  }
  return ranges;
}

}  // namespace

std::span<const Instruction> Bytecode::from(int offset) const {
  return {std::ranges::upper_bound(instructions, offset, {}, &Instruction::next),
          instructions.end()};
}

const TryRange* Bytecode::range_at(int offset) const {
  const auto found = std::ranges::upper_bound(ranges, offset, {}, &TryRange::end);
  return found != ranges.end() && found->start <= offset ? &*found : nullptr;
}

int Bytecode::loop_around(int offset) const {
  int start = -1;
  for (const Instruction& later : from(offset)) {
    const bool leads_back = later.target >= 0 && later.target <= offset;
    if (leads_back && (start < 0 || later.target < start)) start = later.target;
  }
  return start;
}

Bytecode bytecode_of(PyCodeObject* code) {
  // As compiled, without the interpreter's specialisations.
  const Ref compiled(PyCode_GetCode(code));
  if (!compiled) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  struct Unit {
    unsigned char opcode;
    unsigned char argument;
  };
  const auto* units = reinterpret_cast<const Unit*>(PyBytes_AS_STRING(compiled.get()));
  const int size = static_cast<int>(PyBytes_GET_SIZE(compiled.get()) / 2);

  Bytecode bytecode{.ranges = try_ranges(code)};
  Decoder decoder(code, bytecode.instructions);
  unsigned prefix = 0;
  for (int at = 0, next = 0; at < size; at = next) {
    for (next = at + 1; next < size && units[next].opcode == CACHE;) ++next;
    const unsigned argument = prefix << 8U | units[at].argument;
    prefix = units[at].opcode == EXTENDED_ARG ? argument : 0;
    decoder.decode(units[at].opcode, static_cast<int>(argument), at, next);
  }
  return bytecode;
}

}  // namespace reprlint::native
