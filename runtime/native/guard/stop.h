#pragma once

#include <new>
#include <utility>

#include "runtime/native/guard/watch.h"
#include "runtime/native/python/interrupt.h"

// Stopping a repr, and the budgets. Nothing old has changed when a repr is stopped, so any moment
// will do. A stop is final: every later step raises again, whatever the repr catches.
namespace reprlint::native {

// The exception that ends a repr. It is a GeneratorExit, so that it also closes a generator
// quietly.
PyObject* cut_exception();

// Once, before any other use. False, with an exception set, on failure.
bool prepare_cut_exception();

// Thrown by the policy before a step that the repr may not take.
struct Refusal {
  Why why;
};

// Thrown by the policy once a Python exception has been set.
struct Raised {};

[[noreturn]] void refuse(Why why);

// Owns a call's result. Throws Raised if that is null.
inline Ref or_raise(PyObject* result) {
  if (result == nullptr) throw Raised();
  return Ref(result);
}

// Records the stop, unless there has been one, and sets the exception.
void stop(Watch& watch, Why why);

// The way into the policy, for code that the interpreter calls. Returns what `step` does, or null
// with an exception set.
template <typename Step>
PyObject* take_step(Watch& watch, Step step) {
  try {
    return step().release();
  } catch (Refusal& refusal) {
    stop(watch, std::move(refusal.why));
  } catch (Interrupt& interrupt) {
    watch.interrupt = std::move(interrupt.exception);
    stop(watch, {Reason::kInterrupted});
  } catch (const Raised&) {  // it is set
  } catch (const std::bad_alloc&) {
    stop(watch, {Reason::kError, "MemoryError"});
  }
  return nullptr;
}

Allowance full_allowance(const Task& task);

// Refuses if the repr has run out of steps or of time.
void review(Watch& watch);

inline void spend(Watch& watch, std::int64_t steps) {
  watch.left.steps -= steps;
  if (watch.left.steps < watch.left.next_look) review(watch);
}

// For native code that is about to go through this many items.
inline void spend_on_items(Watch& watch, Py_ssize_t count) {
  constexpr Py_ssize_t kItemsInAStep = 2;
  spend(watch, count / kItemsInAStep);
}

// For text of this length that has been built, or is about to be.
void spend_on_text(Watch& watch, Py_ssize_t length);

// For a Python call. Refuses at the limits of calls, depth and stack.
void spend_on_call(Watch& watch, std::int64_t steps = 4);

}  // namespace reprlint::native
