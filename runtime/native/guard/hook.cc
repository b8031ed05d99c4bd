#include "runtime/native/guard/hook.h"

#include <array>
#include <utility>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/evaluate.h"

namespace reprlint::native::hook {
namespace {

// While any hook is installed, each Python call takes C stack. A thread that gets this deep in
// other people's window, or runs short of stack, removes the hook. Each repr puts it back
// before its next step.
constexpr int kDeepestBystander = 100;

// A tool that displaces us may call us or put us back much later, when we may have displaced that
// tool in turn. So there is one entry point for each function that we have ever displaced.
constexpr size_t kEntries = 8;

struct Bystander {
  const Frame* frame = nullptr;  // the innermost that we passed on
  int depth = 0;
  bool is_deep = false;
};

constinit int holders = 0;
constinit _PyFrameEvalFunction installed = nullptr;
std::array<_PyFrameEvalFunction, kEntries> displaced{_PyEval_EvalFrameDefault};
constinit thread_local Bystander bystander;

PyObject* pass_on(size_t entry, PyThreadState* thread, Frame* frame, int throwing);

template <size_t Entry>
PyObject* evaluate(PyThreadState* thread, Frame* frame, int throwing) {
  if (Watch* watch = watches().find(thread); watch != nullptr && watch->hooked) {
    return evaluate_in(*watch, frame, throwing);
  }
  return pass_on(Entry, thread, frame, throwing);
}

constexpr auto kEntryPoints = []<size_t... Entry>(std::index_sequence<Entry...>) {
  return std::array<_PyFrameEvalFunction, kEntries>{evaluate<Entry>...};
}(std::make_index_sequence<kEntries>());

bool install(PyInterpreterState* interpreter) {
  const _PyFrameEvalFunction current = _PyInterpreterState_GetEvalFrameFunc(interpreter);
  for (size_t entry = 0; entry < kEntries; ++entry) {
    if (current != kEntryPoints[entry]) {
      if (displaced[entry] == nullptr) displaced[entry] = current;
      if (displaced[entry] != current) continue;
      _PyInterpreterState_SetEvalFrameFunc(interpreter, kEntryPoints[entry]);
    }
    installed = kEntryPoints[entry];
    return true;
  }
  return false;
}

void uninstall(PyInterpreterState* interpreter) {
  const _PyFrameEvalFunction current = _PyInterpreterState_GetEvalFrameFunc(interpreter);
  for (size_t entry = 0; entry < kEntries; ++entry) {
    if (current == kEntryPoints[entry]) {
      _PyInterpreterState_SetEvalFrameFunc(interpreter, displaced[entry]);
      return;
    }
  }
}

PyObject* pass_on(size_t entry, PyThreadState* thread, Frame* frame, int throwing) {
  // The tool that we pass frames to may pass them to us.
  if (bystander.frame == frame) return _PyEval_EvalFrameDefault(thread, frame, throwing);

  // Greenlets share a thread, and each has a depth of its own.
  const bool is_nested = bystander.frame == compat::running_frame(thread);
  const Bystander outer = std::exchange(bystander, {frame, is_nested ? bystander.depth + 1 : 1});
  const bool is_deep = bystander.depth > kDeepestBystander || stack_left(stack_floor()) == 0;
  if (holders == 0 || is_deep) uninstall(thread->interp);
  bystander.is_deep = is_deep || (is_nested && outer.is_deep);
  PyObject* result = displaced[entry](thread, frame, throwing);
  bystander = outer;
  return result;
}

}  // namespace

void acquire(PyInterpreterState* interpreter) {
  install(interpreter);
  ++holders;
}

bool ensure(PyInterpreterState* interpreter) {
  return _PyInterpreterState_GetEvalFrameFunc(interpreter) == installed || install(interpreter);
}

void release(PyInterpreterState* interpreter) {
  --holders;
  if (holders == 0 || bystander.is_deep) uninstall(interpreter);
}

void abandon(PyInterpreterState* interpreter, int count) {
  holders -= count;
  if (count > 0 && holders == 0) uninstall(interpreter);
}

}  // namespace reprlint::native::hook
