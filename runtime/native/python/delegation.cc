#include "runtime/native/python/delegation.h"

#include <opcode.h>

#include <algorithm>
#include <array>

#include "runtime/native/python/steps.h"

namespace reprlint::native {

Delegation delegation_of(const PyFunctionObject* function) {
  PyCodeObject* code = code_of(function);
  if (code->co_argcount != 1 || code->co_nlocalsplus != 1 || PyTuple_GET_SIZE(code->co_names) > 2)
    return {};
  std::vector<Instruction> body = instructions_of(code);
  std::erase_if(body, [](const Instruction& at) {
    return at.opcode == RESUME || at.opcode == NOP || at.opcode == kPrepareCall;
  });
  const auto is = [&body](const auto& opcodes) {
    return std::ranges::equal(body, opcodes, {}, &Instruction::opcode);
  };
  if (is(std::array{kLoadArgument, LOAD_ATTR, RETURN_VALUE})) return {name_in(code, body[1])};
  if (!is(std::array{LOAD_GLOBAL, kLoadArgument, LOAD_ATTR, CALL, RETURN_VALUE})) return {};
  PyObject* called = name_in(code, body.front());
  PyObject* builtin = item_of(function->func_builtins, called);
  const bool is_repr = view_of(called) == "repr" &&
                       item_of(function->func_globals, called) == nullptr && builtin != nullptr &&
                       PyCFunction_Check(builtin);
  return is_repr ? Delegation{name_in(code, body[2]), /*takes_repr=*/true} : Delegation();
}

}  // namespace reprlint::native
