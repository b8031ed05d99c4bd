#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "common/platform/clock.h"

namespace reprlint::native {

// Once something has failed several times in a row, it is tried ever more seldom.
class BackOff {
 public:
  // Whether to leave this one untried.
  bool skips() {
    if (to_skip_ == 0) return false;
    --to_skip_;
    return true;
  }

  void note(bool failed) {
    constexpr int kPatience = 4;
    constexpr int kMostDoublings = 10;
    failures_ = failed ? std::min(failures_ + 1, kPatience + kMostDoublings) : 0;
    to_skip_ = failures_ < kPatience ? 0 : 1 << (failures_ - kPatience);
  }

 private:
  int failures_ = 0;
  int to_skip_ = 0;
};

// What a type's reprs have done. It goes by counts, so that a program hides the same values on
// every run. The one exception is the last resort for reprs whose time their steps do not explain.
struct History {
  BackOff full_budget;
  BackOff small_budget;
  BackOff slowness;
  std::int64_t too_long = INT64_MAX;  // instances of this size have proved too long to show whole

  std::int64_t runs = 0;
  os::Duration spent{};         // by the coarse clock, so right only on average
  os::Duration typical{};       // a moving average of a repr's time
  os::Duration typical_work{};  // the same of its work, while that is high
  os::Duration slow_time{};     // the work done while this was high too

  static constexpr std::chrono::microseconds kSlowRepr{1000};

  bool may_be_slow() const { return typical > kSlowRepr; }

  // Reading the clock costs a tenth of a plain repr, so a type that takes no time is only sampled.
  bool wants_timing() const {
    constexpr std::int64_t kSampled = 16;
    return runs < kSampled || runs % kSampled == 0 || typical > std::chrono::microseconds(1);
  }

  // Records a repr that ran. `work` leaves out its waits for the GIL and for a core, and is needed
  // only if it `may_be_slow`. True if it was slow, and the type's slow ones have used up `allowed`.
  bool note_run(os::Duration time, os::Duration work, std::int64_t steps, os::Duration allowed) {
    constexpr std::chrono::microseconds kSlowStep(5);  // far more than any machine needs
    constexpr int kAveragedRuns = 8;
    ++runs;
    spent += time;
    // Going by the runs before this one, a single long one never counts.
    const bool is_slow = may_be_slow() && typical_work > kSlowRepr + steps * kSlowStep;
    if (may_be_slow()) typical_work += (work - typical_work) / kAveragedRuns;
    typical += (time - typical) / kAveragedRuns;
    if (is_slow) slow_time += work;
    slowness.note(is_slow && slow_time > allowed);
    return is_slow && slow_time > allowed;
  }
};

}  // namespace reprlint::native
