#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include "runtime/native/python/object.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

// How an instance looks from outside: enough to tell a blank one from a built one, and a huge one
// from a small one.
struct Profile {
  std::int64_t attributes = 0;
  std::int64_t items = 0;     // in the longest builtin container that it is or holds
  std::string longest_field;  // which holds that container; empty if it is the instance itself
};

Profile profile_of(PyObject* object);

// What one repr took.
struct Cost {
  std::int64_t calls = 0;
  std::int64_t length = 0;  // of its text
  os::Duration time{};      // by the coarse clock, so right only on average
};

// What a type's reprs have done, and so which of its values are not to have theirs run.
//
// It all goes by counts, so that a program hides the same values on every run. The one exception is
// the last resort for reprs whose time their calls do not explain.
class History {
 public:
  // For a value that is passed inside a library. Each earns its type `library_calls`, and a repr is
  // paid for out of that. So a cheap type is always shown, and a costly one now and then.
  bool can_afford();
  void pay(const Cost& cost);

  // Why to skip this instance's repr, if at all. Only `take_skip` counts it as skipped.
  Why would_skip(PyObject* object) const;
  Why take_skip(PyObject* object);

  // Reading the clock costs a tenth of a plain repr, so a type that takes no time is only sampled.
  bool wants_timing() const {
    constexpr std::int64_t kSampled = 16;
    return runs_ < kSampled || runs_ % kSampled == 0 || typical_ > std::chrono::microseconds(1);
  }

  // Records a repr that ran. True if that has made the type slow.
  bool note_run(PyObject* object, const Cost& cost, bool was_cut);

  // A repr that passed a budget is a strike. Strikes in a row make us skip ever more reprs, but
  // only of instances that resemble those at fault, and the next one is always tried in the end.
  void strike(PyObject* object, Reason reason);

  // Instances of this size have proved too long to show whole.
  void note_too_long(std::int64_t size) { too_long_ = std::min(too_long_, size); }
  bool is_too_long(std::int64_t size) const { return size >= too_long_; }

  std::int64_t runs() const { return runs_; }
  os::Duration spent() const { return spent_; }
  bool is_troubled() const { return to_skip_ > 0; }

 private:
  bool resembles_culprits(PyObject* object) const;

  std::int64_t runs_ = 0;
  std::int64_t debt_ = 0;  // in calls
  std::int64_t too_long_ = INT64_MAX;
  os::Duration spent_{};
  os::Duration typical_{};    // a moving average of a repr's time
  os::Duration slow_time_{};  // spent while that was high

  Reason cause_ = Reason::kNone;  // of the last strike
  int strikes_ = 0;
  std::int64_t to_skip_ = 0;
  std::int64_t most_attributes_ = 0;  // among the instances at fault
  std::int64_t fewest_items_ = 0;     // likewise
  std::int64_t fewest_parts_ = 0;     // likewise
};

}  // namespace reprlint::native
