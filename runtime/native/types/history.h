#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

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

// What one repr took; zero if it was not timed.
struct Cost {
  os::Duration elapsed{};
  std::optional<os::Duration> processor;
};

class Stopwatch {
 public:
  explicit Stopwatch(bool reads_processor) {
    if (reads_processor) processor_start_ = os::thread_time();
    start_ = os::precise_time();
  }

  Cost stop() const {
    Cost cost{os::precise_time() - start_};
    if (processor_start_) cost.processor = os::thread_time() - *processor_start_;
    return cost;
  }

 private:
  os::Duration start_{};
  std::optional<os::Duration> processor_start_;
};

// What a type's reprs have cost, and whether it is backing off.
//
// A cut is a strike, and so is a costly repr once the type has spent its total budget. Strikes in
// a row make us skip ever more reprs, but only of instances that resemble those at fault, and never
// for good: the next one is always tried in the end. Cheap reprs are never charged, however many.
//
// Nearly all that a tracer formats is passed around inside libraries, and nearly all that its user
// reads is not. So each has its own account, and the libraries' is the smaller.
class History {
 public:
  // Whether reprs of this type are so cheap and so well behaved that they need not even be timed.
  bool is_calm() const { return timed_runs_ == 0; }

  // After a repr that ran while calm. Timing one costs more than most do, so we only look at
  // whether the coarse clock has moved, and if so time the next few.
  void note_untimed_run() {
    static constinit os::Duration last_seen{};
    const os::Duration now = os::coarse_time();
    if (std::exchange(last_seen, now) != now) timed_runs_ = kTimedRuns;
  }

  // Reading processor time is a system call, worth making only around reprs that may be long.
  Stopwatch start_timing() const { return Stopwatch(runs_ - last_long_run_ < kTimedRuns); }

  // Why to skip this instance's repr, or kNone. Only `take_skip` counts it as skipped. An item is a
  // value inside a container.
  Reason would_skip(PyObject* object);
  Reason take_skip(PyObject* object, bool is_item);

  // Records a repr that ran; `cut` is kNone if it ran to its end. Returns what the user should
  // hear about, or kNone.
  Reason record(PyObject* object, const Cost& cost, Reason cut);

  os::Duration spent() const { return spent_; }

 private:
  static constexpr int kTimedRuns = 8;

  struct Account {
    bool for_libraries = false;
    Reason cause = Reason::kNone;  // of the last strike
    int strikes = 0;
    std::int64_t to_skip = 0;
    std::int64_t most_attributes = 0;  // among the instances at fault
    std::int64_t fewest_items = 0;     // likewise
    os::Duration debt{};               // the charges that time has not yet forgiven
    os::Duration typical{};            // a moving average of the charges
    os::Duration charged_at{};
    os::Duration retry_at{};

    os::Duration budget() const;
    bool is_worth_hiding() const;
    bool resembles_culprits(PyObject* object) const;
    bool would_skip(PyObject* object, bool is_item) const;
    void strike(PyObject* object, os::Duration charge, Reason reason);
  };

  Account& current_account();
  os::Duration charge_for(const Cost& cost);

  int timed_runs_ = kTimedRuns;
  std::int64_t runs_ = 0;
  std::int64_t last_long_run_ = 0;
  std::int64_t last_waiting_run_ = 0;
  std::int64_t waits_ = 0;  // each soon after the one before
  os::Duration spent_{};
  Account users_;
  Account libraries_{.for_libraries = true};
};

}  // namespace reprlint::native
