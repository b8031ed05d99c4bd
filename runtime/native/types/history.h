#pragma once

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
  os::Duration elapsed{};
  os::Duration processor{};  // zero unless measured precisely
};

// Times one repr: precisely, or so cheaply that most reprs seem to take no time at all.
class Stopwatch {
 public:
  explicit Stopwatch(bool precise)
      : precise_(precise),
        start_(precise ? os::precise_time() : os::coarse_time()),
        processor_start_(precise ? os::thread_time() : os::Duration()) {}

  Cost stop() const {
    if (!precise_) return {os::coarse_time() - start_};
    const os::Duration processor = os::thread_time() - processor_start_;
    return {os::precise_time() - start_, processor};
  }

 private:
  bool precise_;
  os::Duration start_;
  os::Duration processor_start_;
};

// What a type's reprs have cost, and whether it is backing off.
//
// A cut is a strike, and so is a costly repr once the type has spent its total budget. Strikes in
// a row make us skip ever more reprs, but only of instances that resemble those at fault, and never
// for good: the next one is always tried in the end. Cheap reprs are never charged, however many.
class History {
 public:
  // Whether to skip this instance's repr. `cause` then says why.
  bool skips(PyObject* object) {
    if (to_skip_ == 0 || !would_skip(object)) return false;
    --to_skip_;
    return true;
  }
  bool would_skip(PyObject* object) const;
  Reason cause() const { return cause_; }

  bool wants_precise_time() const { return precise_runs_ > 0; }

  // Records a repr that ran; `cut` is kNone if it ran to its end. Returns what the user should
  // hear about, or kNone.
  Reason record(PyObject* object, const Cost& cost, Reason cut) {
    ++runs_;
    const bool uneventful = precise_runs_ == 0 && strikes_ == 0 && cut == Reason::kNone &&
                            cost.elapsed == os::Duration();
    return uneventful ? Reason::kNone : weigh(object, cost, cut);
  }

  os::Duration spent() const { return spent_; }

 private:
  static constexpr int kPreciseRuns = 16;

  bool resembles_culprits(PyObject* object) const;
  Reason weigh(PyObject* object, const Cost& cost, Reason cut);
  os::Duration charge_for(const Cost& cost);
  void strike(PyObject* object, os::Duration charge, Reason cause);

  std::int64_t runs_ = 0;
  std::int64_t to_skip_ = 0;
  int precise_runs_ = kPreciseRuns;
  int strikes_ = 0;
  Reason cause_ = Reason::kNone;
  std::int64_t last_waiting_run_ = 0;
  std::int64_t most_attributes_ = 0;  // among the instances at fault
  std::int64_t fewest_items_ = 0;     // likewise
  os::Duration spent_{};
  os::Duration debt_{};  // what of that time has not yet forgiven
  os::Duration last_charged_{};
  os::Duration retry_at_{};
};

}  // namespace reprlint::native
