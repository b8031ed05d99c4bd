#include "runtime/native/guard/hook.h"

#include <array>
#include <utility>

#include "runtime/native/guard/watch.h"

namespace reprlint::native::hook {
namespace {

// While any hook is installed, each Python call takes C stack. A thread that gets this deep in
// other people's window has the hook removed for it, so that its recursion does not fail.
constexpr int kDeepestBystander = 100;

// A tool that displaces us may call us or put us back much later, when we may have displaced that
// tool in turn. So there is one entry point for each function that we have ever displaced.
constexpr size_t kEntries = 8;

struct Bystander {
  const Frame* frame = nullptr;  // the innermost that we passed on
  int depth = 0;
};

constinit int holders = 0;
constinit bool collector_was_enabled = false;
constinit std::array<_PyFrameEvalFunction, kEntries> displaced{_PyEval_EvalFrameDefault};
constinit thread_local Bystander bystander;
constinit int deep_bystanders = 0;

PyObject* pass_on(size_t entry, PyThreadState* thread, Frame* frame, int throwing);

template <size_t Entry>
PyObject* evaluate(PyThreadState* thread, Frame* frame, int throwing) {
  if (Watch* watch = watches().find(thread); watch != nullptr && watch->hooked) {
    return watch->evaluate(frame, throwing);
  }
  return pass_on(Entry, thread, frame, throwing);
}

constexpr auto kEntryPoints = []<size_t... Entry>(std::index_sequence<Entry...>) {
  return std::array<_PyFrameEvalFunction, kEntries>{evaluate<Entry>...};
}(std::make_index_sequence<kEntries>());

void install(PyInterpreterState* interpreter) {
  const _PyFrameEvalFunction current = _PyInterpreterState_GetEvalFrameFunc(interpreter);
  for (size_t entry = 0; entry < kEntries && current != kEntryPoints[entry]; ++entry) {
    if (displaced[entry] == nullptr) displaced[entry] = current;
    if (displaced[entry] == current) {
      _PyInterpreterState_SetEvalFrameFunc(interpreter, kEntryPoints[entry]);
      return;
    }
  }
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

  const Bystander outer = std::exchange(bystander, {frame, bystander.depth + 1});
  const bool deep = bystander.depth > kDeepestBystander;
  if (holders == 0 || deep) uninstall(thread->interp);
  deep_bystanders += deep ? 1 : 0;
  PyObject* result = displaced[entry](thread, frame, throwing);
  deep_bystanders -= deep ? 1 : 0;
  if (deep && holders > 0) install(thread->interp);
  bystander = outer;
  return result;
}

// Threads whose guards keep overlapping would otherwise put off collection for ever.
bool give_collector_a_turn() {
  PyGC_Enable();
  // An allocation starts a collection that is due, or from 3.12 leaves it to the check for signals.
  const bool quiet = call_python([] {
    const Ref allocation(PyCell_New(nullptr));
    return allocation && PyErr_CheckSignals() == 0;
  });
  if (holders > 0) PyGC_Disable();
  return quiet;
}

void restore(PyInterpreterState* interpreter) {
  uninstall(interpreter);
  if (collector_was_enabled) PyGC_Enable();
}

}  // namespace

void acquire(PyInterpreterState* interpreter) {
  install(interpreter);
  if (holders++ == 0) collector_was_enabled = PyGC_Disable() != 0;
}

bool release(PyInterpreterState* interpreter) {
  if (--holders == 0) {
    restore(interpreter);
    return true;
  }
  if (deep_bystanders > 0 && bystander.depth > kDeepestBystander) uninstall(interpreter);
  const bool nested = watches().find(PyThreadState_Get()) != nullptr;
  return nested || !collector_was_enabled || give_collector_a_turn();
}

void abandon(PyInterpreterState* interpreter, int count) {
  holders -= count;
  if (count > 0 && holders == 0) restore(interpreter);
}

}  // namespace reprlint::native::hook
