#include "runtime/native/python/bytecode.h"

#include <algorithm>
#include <new>
#include <span>
#include <string_view>

namespace reprlint::native {
namespace {

constexpr int kInstructionSize = 2;

// Builtins and methods that draw items from their first argument.
constexpr std::string_view kConsumers[] = {
    "all",  "any", "deque", "dict", "enumerate", "extend", "frozenset", "islice", "join",
    "list", "max", "min",   "next", "set",       "sorted", "sum",       "tuple",  "zip"};

struct Instruction {
  int offset = 0;
  int opcode = 0;
  int argument = 0;
};

// As compiled, without the interpreter's specialisations, caches and prefixes.
std::vector<Instruction> instructions_of(PyCodeObject* code) {
  const Ref bytecode(PyCode_GetCode(code));
  if (!bytecode) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  const auto* bytes = reinterpret_cast<const unsigned char*>(PyBytes_AS_STRING(bytecode.get()));
  std::vector<Instruction> instructions;
  unsigned prefix = 0;
  for (int at = 0; at < PyBytes_GET_SIZE(bytecode.get()); at += kInstructionSize) {
    const int opcode = bytes[at];
    const unsigned argument = prefix << 8U | bytes[at + 1];
    prefix = opcode == EXTENDED_ARG ? argument : 0;
    if (!compat::is_bookkeeping(opcode)) {
      instructions.push_back({at, opcode, static_cast<int>(argument)});
    }
  }
  return instructions;
}

PyObject* name_loaded_by(const Instruction& instruction, const PyCodeObject* code) {
  const int index = compat::loaded_name(instruction.opcode, instruction.argument);
  const bool valid = index >= 0 && index < PyTuple_GET_SIZE(code->co_names);
  return valid ? PyTuple_GET_ITEM(code->co_names, index) : nullptr;
}

// Instructions from `start` up to `end` jump to `target` when they raise.
struct TryRange {
  int start = 0;
  int end = 0;
  int target = 0;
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
    ranges.push_back({start, end, take()});
    take();  // the depth of the value stack
  }
  return ranges;
}

// A handler's own body is covered by a range that starts at the handler, and by any others with
// the same target. The compiler copies a `finally` block for the normal path, on the same lines.
std::vector<int> handler_lines(PyCodeObject* code, const std::vector<TryRange>& ranges) {
  std::vector<int> handler_exits;
  for (const TryRange& range : ranges) {
    if (std::ranges::find(ranges, range.start, &TryRange::target) != ranges.end()) {
      handler_exits.push_back(range.target);
    }
  }
  std::vector<int> lines;
  for (const TryRange& range : ranges) {
    if (std::ranges::find(handler_exits, range.target) == handler_exits.end()) continue;
    for (int at = range.start; at < range.end; ++at) {
      const int line = PyCode_Addr2Line(code, at * kInstructionSize);
      if (line > 0 && (lines.empty() || lines.back() != line)) lines.push_back(line);
    }
  }
  std::ranges::sort(lines);
  return lines;
}

bool mentions(const PyCodeObject* code, std::string_view name) {
  for (Py_ssize_t at = 0; at < PyTuple_GET_SIZE(code->co_names); ++at) {
    if (view_of(PyTuple_GET_ITEM(code->co_names, at)) == name) return true;
  }
  return false;
}

}  // namespace

Body read_body(PyCodeObject* code) {
  const std::vector<TryRange> ranges = try_ranges(code);
  Body body{.handler_lines = handler_lines(code, ranges),
            .catches_all = !ranges.empty() && mentions(code, "BaseException")};
  body.stores = std::ranges::any_of(instructions_of(code), [&](const Instruction& at) {
    return (at.opcode == STORE_ATTR || at.opcode == STORE_SUBSCR || at.opcode == STORE_GLOBAL) &&
           !std::ranges::binary_search(body.handler_lines, PyCode_Addr2Line(code, at.offset));
  });
  return body;
}

std::vector<PyObject*> iterated_attributes(PyCodeObject* code) {
  const auto name_in = [code](const Instruction& at) { return name_loaded_by(at, code); };
  const std::vector<Instruction> all = instructions_of(code);
  std::vector<PyObject*> found;
  // The pattern is: perhaps a consumer, a variable, its attribute, then what is done with that.
  for (size_t at = 1; at + 1 < all.size(); ++at) {
    const Instruction before = at > 1 ? all[at - 2] : Instruction();
    if (all[at].opcode != LOAD_ATTR || name_in(all[at - 1]) != nullptr) continue;
    const Instruction& next = all[at + 1];
    const bool is_passed =
        std::ranges::count(kConsumers, view_of(name_in(before))) > 0 && name_in(next) == nullptr;
    const bool is_iterated = is_passed || next.opcode == GET_ITER || next.opcode == LIST_EXTEND ||
                             compat::feeds_comprehension(before.opcode, next.opcode);
    if (PyObject* name = name_in(all[at]); is_iterated && name != nullptr) found.push_back(name);
  }
  return found;
}

Delegation delegation_of(const PyFunctionObject* function) {
  PyCodeObject* code = code_of(function);
  if (code->co_argcount != 1 || code->co_nlocalsplus != 1 || PyTuple_GET_SIZE(code->co_names) > 2)
    return {};
  const std::vector<Instruction> all = instructions_of(code);
  std::span<const Instruction> body = all;
  if (body.size() < 3 || body.back().opcode != RETURN_VALUE) return {};
  body = body.first(body.size() - 1);

  PyObject* called =
      body.front().opcode == LOAD_GLOBAL ? name_loaded_by(body.front(), code) : nullptr;
  if (called != nullptr) {
    PyObject* builtin = item_of(function->func_builtins, called);
    const bool is_repr = view_of(called) == "repr" &&
                         item_of(function->func_globals, called) == nullptr && builtin != nullptr &&
                         PyCFunction_Check(builtin);
    if (!is_repr || body.back().opcode != CALL) return {};
    body = body.subspan(1, body.size() - 2);
  }
  if (body.size() != 2 || !compat::loads_local(body[0].opcode) || body[1].opcode != LOAD_ATTR)
    return {};
  return {name_loaded_by(body[1], code), called != nullptr};
}

}  // namespace reprlint::native
