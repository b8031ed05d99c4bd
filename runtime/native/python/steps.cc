// Beside compat.h, this is the one file that knows how versions of CPython differ.

#include "runtime/native/python/steps.h"

#include <opcode.h>

#include <algorithm>
#include <array>
#include <initializer_list>

// The opcodes, in those versions that have them.
#if PY_MINOR_VERSION == 11
#define REPRLINT_UNTIL_11(...) __VA_ARGS__,
#define REPRLINT_SINCE_12(...)
#else
#define REPRLINT_UNTIL_11(...)
#define REPRLINT_SINCE_12(...) __VA_ARGS__,
#endif
#if PY_MINOR_VERSION <= 12
#define REPRLINT_UNTIL_12(...) __VA_ARGS__,
#define REPRLINT_SINCE_13(...)
#else
#define REPRLINT_UNTIL_12(...)
#define REPRLINT_SINCE_13(...) __VA_ARGS__,
#endif
#if PY_MINOR_VERSION <= 13
#define REPRLINT_UNTIL_13(...) __VA_ARGS__,
#define REPRLINT_SINCE_14(...)
#else
#define REPRLINT_UNTIL_13(...)
#define REPRLINT_SINCE_14(...) __VA_ARGS__,
#endif

namespace reprlint::native {
namespace {

using Kind = Step::Kind;

constexpr int kVersion = PY_MINOR_VERSION;

// From 3.15 on, an iterator on the stack has an index or a null above it.
constexpr int kAboveIterator = kVersion >= 15 ? 1 : 0;

bool is_among(int opcode, std::initializer_list<int> opcodes) {
  return std::ranges::find(opcodes, opcode) != opcodes.end();
}

// clang-format off
bool is_inert(int opcode) {
  return is_among(opcode, {
      REPRLINT_UNTIL_11(CALL, LIST_TO_TUPLE, POP_JUMP_FORWARD_IF_NONE, POP_JUMP_FORWARD_IF_NOT_NONE)
      REPRLINT_UNTIL_12(KW_NAMES, LOAD_CLOSURE)
      REPRLINT_UNTIL_13(LOAD_ASSERTION_ERROR)
      REPRLINT_SINCE_12(CLEANUP_THROW, END_FOR, END_SEND, LOAD_FAST_AND_CLEAR, LOAD_FAST_CHECK,
                        LOAD_LOCALS, POP_JUMP_IF_NONE, POP_JUMP_IF_NOT_NONE)
      REPRLINT_SINCE_13(LOAD_FAST_LOAD_FAST, POP_JUMP_IF_FALSE, POP_JUMP_IF_TRUE,
                        SET_FUNCTION_ATTRIBUTE, STORE_FAST_LOAD_FAST, STORE_FAST_STORE_FAST)
      REPRLINT_SINCE_14(BUILD_INTERPOLATION, BUILD_TEMPLATE, LOAD_COMMON_CONSTANT, LOAD_FAST_BORROW,
                        LOAD_FAST_BORROW_LOAD_FAST_BORROW, LOAD_SMALL_INT, NOT_TAKEN, POP_ITER)
#if PY_MINOR_VERSION == 12 || PY_MINOR_VERSION == 13
      RETURN_CONST,
#endif
      BUILD_LIST, BUILD_SLICE, BUILD_STRING, BUILD_TUPLE, CHECK_EXC_MATCH, COPY, COPY_FREE_VARS,
      DELETE_FAST, IS_OP, JUMP_BACKWARD_NO_INTERRUPT, JUMP_FORWARD, LIST_APPEND, LOAD_BUILD_CLASS,
      LOAD_CONST, LOAD_FAST, LOAD_GLOBAL, MAKE_CELL, MAKE_FUNCTION, MATCH_MAPPING, MATCH_SEQUENCE,
      NOP, POP_EXCEPT, POP_TOP, PUSH_EXC_INFO, PUSH_NULL, RERAISE, RESUME, RETURN_GENERATOR,
      RETURN_VALUE, STORE_FAST, SWAP, YIELD_VALUE});
}

// For the instructions whose argument says nothing of their operands.
Step fixed_step(int opcode) {
  const auto is = [opcode](std::initializer_list<int> opcodes) { return is_among(opcode, opcodes); };
  if (is({REPRLINT_UNTIL_11(POP_JUMP_BACKWARD_IF_NONE, POP_JUMP_BACKWARD_IF_NOT_NONE,
                            PREP_RERAISE_STAR)
          REPRLINT_UNTIL_13(BUILD_CONST_KEY_MAP) REPRLINT_SINCE_12(CALL_INTRINSIC_2)
          REPRLINT_SINCE_14(LOAD_SPECIAL)
          BUILD_MAP, BUILD_SET, CHECK_EG_MATCH, IMPORT_NAME, JUMP_BACKWARD, MAP_ADD, SET_ADD})) {
    return {Kind::kOther};
  }
  if (is({REPRLINT_UNTIL_11(JUMP_IF_FALSE_OR_POP, JUMP_IF_TRUE_OR_POP, POP_JUMP_BACKWARD_IF_FALSE,
                            POP_JUMP_BACKWARD_IF_TRUE, POP_JUMP_FORWARD_IF_FALSE,
                            POP_JUMP_FORWARD_IF_TRUE)
          REPRLINT_SINCE_12(POP_JUMP_IF_FALSE, POP_JUMP_IF_TRUE) REPRLINT_SINCE_13(TO_BOOL)
          GET_LEN, UNARY_NOT})) {
    return {Kind::kTest, 1};
  }
  if (is({REPRLINT_UNTIL_11(LOAD_CLASSDEREF)
          REPRLINT_SINCE_12(LOAD_FROM_DICT_OR_DEREF, LOAD_FROM_DICT_OR_GLOBALS) LOAD_NAME})) {
    return {Kind::kLoadName};
  }
  if (is({REPRLINT_UNTIL_11(UNARY_POSITIVE) UNARY_INVERT, UNARY_NEGATIVE})) return {Kind::kOperate, 1};
  if (is({REPRLINT_SINCE_13(CONVERT_VALUE, FORMAT_SIMPLE)})) return {Kind::kFormat, 1};
  if (is({REPRLINT_SINCE_13(FORMAT_WITH_SPEC)})) return {Kind::kFormat, 1, 1};
  if (is({REPRLINT_UNTIL_13(BEFORE_WITH)})) return {Kind::kEnter, 1};
  if (is({REPRLINT_UNTIL_13(BINARY_SUBSCR)})) return {Kind::kLoadItem, 1, 1};
  if (is({REPRLINT_SINCE_12(BINARY_SLICE)})) return {Kind::kLoadItem, 1, 2};
  if (is({REPRLINT_SINCE_12(STORE_SLICE)})) return {Kind::kStoreItem, 1, 2};
  if (is({STORE_SUBSCR, DELETE_SUBSCR})) return {Kind::kStoreItem, 1, 1};
  if (is({STORE_GLOBAL, DELETE_GLOBAL})) return {Kind::kStoreGlobal};
  if (is({STORE_NAME, DELETE_NAME, SETUP_ANNOTATIONS})) return {Kind::kStoreName};
  if (is({UNPACK_SEQUENCE, UNPACK_EX, LIST_EXTEND, SET_UPDATE, DICT_MERGE, DICT_UPDATE})) {
    return {Kind::kUnpack, 1};
  }
  switch (opcode) {
#if PY_MINOR_VERSION <= 14
    case GET_YIELD_FROM_ITER:
#endif
    case GET_ITER: return {Kind::kIterate, 1};
    case FOR_ITER: return {Kind::kAdvance, 1, kAboveIterator};
    case SEND: return {Kind::kAdvance, 1, 1 + kAboveIterator};
    case COMPARE_OP: return {Kind::kOperate, 2};
    case CONTAINS_OP: return {Kind::kContains, 2};
    case MATCH_KEYS: return {Kind::kTest, 1, 1};
    case MATCH_CLASS: return {Kind::kMatch, 1, 2};
    case WITH_EXCEPT_START: return {Kind::kCall, 1, kVersion >= 14 ? 4 : 3};
    default: return {Kind::kUnknown};
  }
}
// clang-format on

Step binary_step(int operation) {
  // In the order of NB_INPLACE_ADD and those after it.
  static const std::array updates = {
      intern("__iadd__"),    intern("__iand__"),    intern("__ifloordiv__"), intern("__ilshift__"),
      intern("__imatmul__"), intern("__imul__"),    intern("__imod__"),      intern("__ior__"),
      intern("__ipow__"),    intern("__irshift__"), intern("__isub__"),      intern("__itruediv__"),
      intern("__ixor__")};
  if (operation > NB_INPLACE_XOR) return {Kind::kLoadItem, 1, 1};
  const int plain = operation % NB_INPLACE_ADD;
  return {plain == NB_MULTIPLY    ? Kind::kMultiply
          : plain == NB_REMAINDER ? Kind::kModulo
                                  : Kind::kOperate,
          2, 0, operation == plain ? nullptr : updates[static_cast<size_t>(plain)]};
}

}  // namespace

#if PY_MINOR_VERSION == 11
const int kPrepareCall = PRECALL;
#else
const int kPrepareCall = NOP;
#endif
#if PY_MINOR_VERSION >= 14
const int kLoadArgument = LOAD_FAST_BORROW;
#else
const int kLoadArgument = LOAD_FAST;
#endif

Step step_of(const PyCodeObject* code, const Instruction& instruction) {
  const int argument = instruction.argument;
  if (is_inert(instruction.opcode) || (kVersion >= 13 && instruction.opcode == UNARY_NOT))
    return {};
  switch (instruction.opcode) {
#if PY_MINOR_VERSION == 11
    case PRECALL:
      return {Kind::kCall, 2, argument};
    case LOAD_METHOD:
      return {Kind::kLoadAttribute, 1, 0, name_in(code, instruction)};
#else
    case CALL:
      return {Kind::kCall, 2, argument};
    case LOAD_SUPER_ATTR:
      return {Kind::kLoadInherited, 1, 0, PyTuple_GET_ITEM(code->co_names, argument / 4)};
    case CALL_INTRINSIC_1: {
      constexpr int kStopIteration = 3;  // before it come printing and `import *`
      constexpr int kPositive = 5;
      if (argument == kPositive) return {Kind::kOperate, 1};
      if (argument == kStopIteration) return {};
      return {argument < kStopIteration ? Kind::kUnknown : Kind::kOther};
    }
#endif
#if PY_MINOR_VERSION <= 12
    case FORMAT_VALUE:
      return {Kind::kFormat, 1, (argument & FVS_MASK) != 0 ? 1 : 0};
#else
    case CALL_KW:
      return {Kind::kCall, 2, argument + 1};
#endif
    case CALL_FUNCTION_EX:
      return {Kind::kCallStar, 3, kVersion >= 14 ? 1 : argument % 2};
    case IMPORT_FROM:
    case LOAD_ATTR:
      return {Kind::kLoadAttribute, 1, 0, name_in(code, instruction)};
    case STORE_ATTR:
    case DELETE_ATTR:
      return {Kind::kStoreAttribute, 1, 0, name_in(code, instruction)};
    case LOAD_DEREF:
    case STORE_DEREF:
    case DELETE_DEREF:
      // A function's own cells are as new as its frame.
      if (argument < code->co_nlocalsplus - code->co_nfreevars) return {};
      return {.kind = instruction.opcode == LOAD_DEREF ? Kind::kLoadCell : Kind::kStoreCell,
              .local = argument};
    case BINARY_OP:
      return binary_step(argument);
    case RAISE_VARARGS:
      return {Kind::kRaise, std::min(argument, 1), std::max(argument - 1, 0)};
    default:
      return fixed_step(instruction.opcode);
  }
}

Step step_after(const PyCodeObject* code, const Instruction& instruction) {
  const int argument = instruction.argument;
  switch (instruction.opcode) {
    case RESUME: {
      const bool has_own = code->co_ncellvars > 0 || (code->co_flags & CO_VARKEYWORDS) != 0 ||
                           (code->co_flags & CO_OPTIMIZED) == 0;
      return {has_own && instruction.offset == code->_co_firsttraceable ? Kind::kStarted
                                                                        : Kind::kNone};
    }
    case PUSH_EXC_INFO:
      return {Kind::kCaught, 1};
    case UNPACK_SEQUENCE:
      return {Kind::kMade, argument};
    case UNPACK_EX:
      return {Kind::kMade, (argument & 0xFF) + 1 + (argument >> 8)};
    case GET_ITER:
      return {Kind::kMade, 1, kAboveIterator};
    default:
      break;
  }
  // clang-format off
  const bool makes = is_among(instruction.opcode, {
      REPRLINT_UNTIL_13(BINARY_SUBSCR, BUILD_CONST_KEY_MAP) REPRLINT_SINCE_12(BINARY_SLICE)
      BINARY_OP, BUILD_LIST, BUILD_MAP, BUILD_SET, BUILD_STRING, FOR_ITER, MAKE_FUNCTION});
  // clang-format on
  return makes ? Step{Kind::kMade, 1} : Step();
}

int direction_of(int opcode) {
  // clang-format off
  if (is_among(opcode, {
      REPRLINT_UNTIL_11(JUMP_IF_FALSE_OR_POP, JUMP_IF_TRUE_OR_POP, POP_JUMP_FORWARD_IF_FALSE,
                        POP_JUMP_FORWARD_IF_NONE, POP_JUMP_FORWARD_IF_NOT_NONE,
                        POP_JUMP_FORWARD_IF_TRUE)
      REPRLINT_SINCE_12(POP_JUMP_IF_FALSE, POP_JUMP_IF_NONE, POP_JUMP_IF_NOT_NONE, POP_JUMP_IF_TRUE)
      FOR_ITER, JUMP_FORWARD, SEND})) {
    return 1;
  }
  const bool jumps_back = is_among(opcode, {
      REPRLINT_UNTIL_11(POP_JUMP_BACKWARD_IF_FALSE, POP_JUMP_BACKWARD_IF_NONE,
                        POP_JUMP_BACKWARD_IF_NOT_NONE, POP_JUMP_BACKWARD_IF_TRUE)
      REPRLINT_SINCE_14(END_ASYNC_FOR) JUMP_BACKWARD, JUMP_BACKWARD_NO_INTERRUPT});
  // clang-format on
  return jumps_back ? -1 : 0;
}

PyObject* name_in(const PyCodeObject* code, const Instruction& instruction) {
  const bool has_flag =
      instruction.opcode == LOAD_GLOBAL || (kVersion >= 12 && instruction.opcode == LOAD_ATTR);
  return PyTuple_GET_ITEM(code->co_names, instruction.argument / (has_flag ? 2 : 1));
}

}  // namespace reprlint::native
