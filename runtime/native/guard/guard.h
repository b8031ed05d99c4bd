#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "runtime/native/guard/task.h"
#include "runtime/native/python/object.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

struct Trouble {
  Ref error;                      // an exception that the task itself raised
  Why stopped;                    // the guard stopped it
  std::string missing_attribute;  // if it recursed through `__getattr__`, on which name
};

// Without a value there is trouble, and in that either `error` or `stopped`.
struct Attempt {
  Ref value;
  std::unique_ptr<Trouble> trouble;
  std::int64_t steps = 0;
};

inline Attempt stopped_by(Why why) {
  return {.trouble = std::make_unique<Trouble>(Trouble{.stopped = std::move(why)})};
}

// Runs the task unseen by tracers and, unless in list-only mode, with each step checked. Guards
// nest. No exception may be pending, and none is afterwards. Throws Interrupt.
Attempt run_guarded(const Task& task, PyThreadState* thread = PyThreadState_Get());

// A task is native code, so it takes its own steps through these. Each is as its namesake in
// CPython's API.
PyObject* checked_call(PyObject* function, PyObject* argument);
PyObject* checked_attribute(PyObject* object, PyObject* name);
PyObject* checked_repr(PyObject* object);
Py_ssize_t checked_length(PyObject* object);

// Lets other threads run until none is inside a guarded call, and says whether that came about.
bool wait_for_other_threads(os::Duration patience);

void reset_guard_after_fork();

}  // namespace reprlint::native
