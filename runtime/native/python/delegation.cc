#include "runtime/native/python/delegation.h"

#include <algorithm>
#include <array>

#include "runtime/native/python/instructions.h"

namespace reprlint::native {

Delegation delegation_of(const PyFunctionObject* function) {
  PyCodeObject* code = code_of(function);
  if (code->co_argcount != 1 || code->co_nlocalsplus != 1 || PyTuple_GET_SIZE(code->co_names) > 2)
    return {};
  std::vector<Instruction> body = bytecode_of(code).instructions;
  std::erase_if(body, [](const Instruction& at) { return at.op == Op::kLoadNothing; });
  const auto is = [&body](const auto& ops) {
    return std::ranges::equal(body, ops, {}, &Instruction::op);
  };
  if (is(std::array{Op::kLoadLocal, Op::kLoadAttribute, Op::kReturn})) return {body[1].object};
  if (!is(std::array{Op::kLoadGlobal, Op::kLoadLocal, Op::kLoadAttribute, Op::kCall,
                     Op::kReturn})) {
    return {};
  }
  PyObject* called = body.front().object;
  PyObject* builtin = item_of(function->func_builtins, called);
  const bool is_repr = view_of(called) == "repr" &&
                       item_of(function->func_globals, called) == nullptr && builtin != nullptr &&
                       PyCFunction_Check(builtin);
  return is_repr ? Delegation{body[2].object, /*takes_repr=*/true} : Delegation();
}

}  // namespace reprlint::native
