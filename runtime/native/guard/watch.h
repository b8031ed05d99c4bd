#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/native/guard/changes.h"
#include "runtime/native/guard/task.h"
#include "runtime/native/python/frames.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

// How a guarded call has gone so far.
struct Progress {
  std::int64_t calls = 0;
  std::int64_t nested_calls = 0;  // made under guards that this one is inside, or has held
  os::Duration last_seen_at{};
  os::Duration time_used{};
  int depth = 0;
  int exempt_frames = 0;           // imports, finalizers and signal handlers now running
  Reason overrun = Reason::kNone;  // the budget that has been passed, if any
  bool is_timed = false;           // by the watchdog
  bool has_incident = false;       // so `Watch::incident` is in use
};

// What only a call that is in trouble needs.
struct Incident {
  Why stopped;                             // set when the call is first refused
  Why ran_on;                              // or when it first cannot be
  std::optional<catalog::Owners> excused;  // if the stop was clean, who was vouched for
  Ref interrupt;                           // an exception that belongs to the program
  std::string missing_attribute;           // which `__getattr__` was after when it recursed
  Reason sent = Reason::kNone;             // why the watchdog has sent a cut that has not arrived
  std::int64_t next_try = 0;               // the call at which to try a cut again
  std::int64_t overflows = 0;              // how often the interpreter's own limit was reached
  std::int64_t last_overflow = -1;         // at which call
  std::optional<std::int64_t> endless_since;  // likewise
  std::optional<std::int64_t> forced_at;      // likewise
};

// A running frame that the hook let through.
struct Visit {
  Frame* frame = nullptr;
  int unseen_from = kNever;  // as in Outlook
  catalog::Owner owner = catalog::kNobody;
  bool fills_cache = false;  // it is a cached property's `__get__`
};

// One call under the guard. It is on the heap, and found by its frames as well as its thread,
// because greenlets share a thread and swap the C stack away.
class Watch {
 public:
  PyThreadState* thread = nullptr;
  Frame* base = nullptr;       // the frame that called us
  Frame* innermost = nullptr;  // the last one let through that is still running, else `base`
  Task task;
  std::uintptr_t stack_floor = 0;
  const int* collecting = nullptr;  // null if the call itself is part of a collection
  bool hooked = false;
  Progress progress;
  std::vector<Visit> visits;
  Changes changes;

  Incident& incident() {
    progress.has_incident = true;
    return incident_;
  }

  // Leaves the watch ready for its next call.
  Incident take_incident() { return std::exchange(incident_, {}); }

  // Whether what runs now is the program's business, and not the repr's.
  bool is_exempt() const {
    return progress.exempt_frames > 0 || (collecting != nullptr && *collecting != 0);
  }

  // Whether `test` holds for one of the repr's running frames.
  template <typename Test>
  bool any_caller(Test test) const {
    return any_frame(compat::running_frame(thread), base, test);
  }

  // Decides on a frame and evaluates it, as a frame-evaluation function does.
  PyObject* evaluate(Frame* frame, int throwing);

 private:
  Incident incident_;
};

// The calls now under the guard, on every thread.
class Watches {
 public:
  // The caller fills in the fields down to `progress`, and leaves the rest empty for `close`.
  Watch& open();
  void close(Watch& watch);

  bool is_empty() const { return count_ == 0; }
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
