#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "runtime/native/python/object.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

// A call to make: `function(subject, argument)`, which returns a new reference or raises.
struct Task {
  PyObject* (*function)(PyObject* subject, PyObject* argument) = nullptr;
  PyObject* subject = nullptr;
  PyObject* argument = nullptr;   // if it is a function and runs first, it is not checked
  std::int64_t budget_scale = 1;  // multiplies the call budget
};

// Why a task has no result: either `error` or `stopped` is set.
struct Failure {
  Ref error;                      // an ordinary exception that the task raised
  Why stopped;                    // the guard stopped it
  std::string missing_attribute;  // if it recursed through `__getattr__`, on which name
  os::Duration spent{};           // if the caller timed it
};

// Either `value` or `failure` is set.
struct Attempt {
  Ref value;
  std::unique_ptr<Failure> failure;
  bool ran_exempt_code = false;  // an import, say, whose time is not the repr's fault
};

inline Attempt stopped_by(Why why) {
  return {.failure = std::make_unique<Failure>(Failure{.stopped = std::move(why)})};
}

// Once, before any other use. False, with an exception set, on failure.
bool prepare_guard();

// Runs the task unseen by tracers, with its warnings ignored and, unless in list-only mode, with
// each Python call checked and the collector paused. Guards nest. No exception may be pending, and
// none is afterwards. Throws Interrupt.
Attempt run_guarded(const Task& task, PyThreadState* thread = PyThreadState_Get());

void reset_guard_after_fork();

// The exception that a refused call raises. Not an Exception, so that few handlers catch it.
PyObject* cut_exception();

}  // namespace reprlint::native
