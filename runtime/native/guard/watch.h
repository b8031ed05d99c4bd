#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/native/guard/loans.h"
#include "runtime/native/guard/overlay.h"
#include "runtime/native/guard/task.h"
#include "runtime/native/python/frames.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

// Whose the running frame is.
enum class Mode : std::uint8_t {
  kChecked,  // the repr's
  kTrusted,  // a trusted library's: it is counted, and what it calls outside itself is checked
             // again
  kExempt,   // the program's, or allowed by a list: a finalizer, a signal handler, an import
};

// What is left of the budgets.
struct Allowance {
  std::int64_t calls = 0;
  std::int64_t steps = 0;
  std::int64_t shared_steps = 0;  // for the guards that run inside one another, together
  std::int64_t next_look = 0;     // at the clock, by `steps`
  std::int64_t last_look = 0;
  std::int64_t longest_text = 0;
  int depth = 0;
  os::Duration time{};
  os::Duration last_seen_at{};
};

// One call under the guard. It is on the heap, and found by its frames as well as its thread,
// because greenlets share a thread and swap the C stack away.
struct Watch {
  PyThreadState* thread = nullptr;
  Frame* base = nullptr;       // the frame that called us
  Frame* innermost = nullptr;  // the last one let through that is still running, else `base`
  Task task;
  std::uintptr_t stack_floor = 0;
  bool hooked = false;

  Mode mode = Mode::kChecked;
  catalog::Libraries trusted = 0;  // in kTrusted, whose frames those are
  int context_managers = 0;        // trusted `__enter__` and `__exit__` frames now running
  bool calls_directly = false;  // the next frame is called by checked code, with no native between
  bool is_collecting = false;   // some collection was under way at the repr's last step
  int releasing_at = -1;        // the depth at which the guard is letting go of new objects

  Allowance left;
  Overlay overlay;
  Loans loans;

  // The rest is empty unless the call is in trouble.
  Why stopped;
  Ref interrupt;                  // an exception that belongs to the program
  std::string missing_attribute;  // which `__getattr__` was after when it recursed

  void show(Observer::Sight sight, PyObject* subject = nullptr) const {
    if (task.observer != nullptr) task.observer->notice(*this, sight, subject);
  }

  // The first stop is the one that counts.
  void note_stop(Why why) {
    if (stopped) return;
    stopped = std::move(why);
    show(Observer::Sight::kStop);
  }

  // Whether `test` holds for one of the repr's running frames.
  template <typename Test>
  bool any_caller(Test test) const {
    return any_frame(compat::running_frame(thread), base, test);
  }
};

// The calls now under the guard, on every thread.
class Watches {
 public:
  // A watch is used again, so the caller sets its fields, and empties it before `close`.
  Watch& open();
  void close(Watch& watch);

  std::span<const std::unique_ptr<Watch>> all() const { return {watches_.data(), count_}; }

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
