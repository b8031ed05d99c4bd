#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/native/python/object.h"
#include "runtime/native/settings.h"

namespace reprlint::native {

// A step is about what one checked instruction costs.
struct Budget {
  std::int64_t calls = 0;
  std::int64_t steps = 0;
  std::int64_t longest_text = 0;
  int depth = static_cast<int>(settings.max_depth);
};

// `max_calls` sets all three, but a low one does not forbid an ordinary loop.
inline Budget full_budget(int scale = 1) {
  constexpr std::int64_t kFewestCalls = 1000;
  constexpr std::int64_t kForEachCall = 10;
  const std::int64_t rest = std::max(settings.max_calls, kFewestCalls) * kForEachCall * scale;
  return {settings.max_calls * scale, rest, rest};
}

// For a value that is passed inside a library, and for a type that keeps passing the full one.
inline Budget small_budget() {
  constexpr std::int64_t kStepsForEachCall = 50;
  Budget budget = full_budget();
  budget.steps = std::min(budget.steps, settings.library_calls * kStepsForEachCall);
  return budget;
}

struct Watch;

// Is told of a repr's steps, while the frames that take them are running.
class Observer {
 public:
  enum class Sight : std::uint8_t { kStore, kLock, kStop };

  // `subject` is the older container or the lock. It must not run Python code, nor throw.
  virtual void notice(const Watch& watch, Sight sight, PyObject* subject) = 0;

 protected:
  ~Observer() = default;
};

// A call to make: `function(subject, argument)`, which returns a new reference or raises.
struct Task {
  PyObject* (*function)(PyObject* subject, PyObject* argument) = nullptr;
  PyObject* subject = nullptr;
  PyObject* argument = nullptr;
  Budget budget = full_budget();
  bool is_always_checked = false;  // even in list-only mode
  Observer* observer = nullptr;
};

}  // namespace reprlint::native
