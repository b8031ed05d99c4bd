#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runtime/native/python/frames.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

// How a guarded call has gone so far.
struct Progress {
  std::int64_t calls = 0;
  std::int64_t nested_calls = 0;  // made under guards that this one is inside, or has held
  std::int64_t depth = 0;
  os::Duration last_call_at{};
  os::Duration time_used{};
  Reason overrun = Reason::kNone;  // the budget that has been passed, if any
  std::int64_t calls_at_overrun = 0;
  int exempt_frames = 0;  // imports, finalizers and signal handlers now running
  bool ran_exempt_code = false;
};

// One call under the guard. It is on the heap, and found by its frames as well as its thread,
// because greenlets share a thread and swap the C stack away.
struct Watch {
  PyThreadState* thread = nullptr;
  Frame* base = nullptr;       // the frame that called us
  Frame* innermost = nullptr;  // the last one let through that is still running, else `base`
  PyObject* subject = nullptr;
  const PyObject* expected = nullptr;  // the function that the task calls, until a frame starts
  std::int64_t max_calls = 0;
  bool hooked = false;
  Progress progress;
  std::vector<const void*> generators;  // those that the call created
  Why stopped;                          // set when a frame is first refused
  std::string missing_attribute;        // which `__getattr__` was after when it recursed
  Ref interrupt;                        // an exception that belongs to the program

  // Decides on a frame and evaluates it, as a frame-evaluation function does.
  PyObject* evaluate(Frame* frame, int throwing);
};

// The calls now under the guard, on every thread.
class Watches {
 public:
  // The caller fills in all but the last four fields, and must leave those empty for `close`.
  Watch& open();
  void close(Watch& watch);

  // The call that the running frame is part of, if any.
  Watch* find(PyThreadState* thread) const {
    if (count_ == 0) return nullptr;
    Watch* newest = watches_[count_ - 1].get();
    if (newest->thread == thread && newest->innermost == compat::running_frame(thread)) {
      return newest;
    }
    return search(thread);
  }

  // After a fork: forgets the calls of other threads, and returns how many of them were hooked.
  int keep_only(const PyThreadState* thread);

 private:
  Watch* search(PyThreadState* thread) const;

  std::vector<std::unique_ptr<Watch>> watches_;  // the open ones first, oldest first
  size_t count_ = 0;
};

inline Watches& watches() { return immortal<Watches>(); }

}  // namespace reprlint::native
