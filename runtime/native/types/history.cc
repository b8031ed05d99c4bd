#include "runtime/native/types/history.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "runtime/native/python/stack.h"
#include "runtime/native/settings.h"
#include "runtime/native/stats.h"

namespace reprlint::native {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

constexpr microseconds kCheap(25);
constexpr microseconds kCheapInLibraries(5);
constexpr microseconds kLong(200);
constexpr milliseconds kLongWait(250);
constexpr int kLibraryShare = 50;  // the libraries' budget is one part in this many of the user's
constexpr int kTimeShare = 200;  // a type earns back one part in this many of the time that passes
constexpr int kRuinousBudgets = 8;
constexpr int kAveragedRuns = 8;
constexpr int kMostDoublings = 8;
constexpr microseconds kCostPerSkip(100);  // so that a dearer repr is retried more rarely
constexpr std::int64_t kMostAttributes = 256;

std::int64_t builtin_length(PyObject* value) {
  if (PyUnicode_Check(value)) return PyUnicode_GET_LENGTH(value);
  if (PyDict_Check(value)) return PyDict_GET_SIZE(value);
  if (PyList_Check(value) || PyTuple_Check(value) || PyBytes_Check(value)) return Py_SIZE(value);
  if (PyByteArray_CheckExact(value)) return Py_SIZE(value);
  return PyAnySet_CheckExact(value) ? PySet_GET_SIZE(value) : 0;
}

bool is_only_thread() {
  PyThreadState* first = PyInterpreterState_ThreadHead(PyInterpreterState_Get());
  return first == PyThreadState_Get() && PyThreadState_Next(first) == nullptr;
}

}  // namespace

Profile profile_of(PyObject* object) {
  Profile profile{.items = builtin_length(object)};
  const auto count = [&profile](PyObject* value, const auto& name) {
    ++profile.attributes;
    if (const std::int64_t length = builtin_length(value); length > profile.items) {
      profile.items = length;
      profile.longest_field = name();
    }
  };
  for (PyTypeObject* type = Py_TYPE(object); own_dict(type) != nullptr; type = type->tp_base) {
    for (const PyMemberDef* slot = type->tp_members; slot != nullptr && slot->name != nullptr;
         ++slot) {
      if (slot->type != T_OBJECT_EX) continue;
      PyObject* value =
          *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(object) + slot->offset);
      if (value != nullptr) count(value, [slot] { return slot->name; });
    }
  }
  if (const Ref dict = Ref::borrow(instance_dict(object)); dict && PyDict_Check(dict.get())) {
    [[maybe_unused]] const compat::Locked locked(dict.get());
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0;
         profile.attributes < kMostAttributes && PyDict_Next(dict.get(), &at, &key, &value) != 0;) {
      count(value, [key] { return view_of(key); });
    }
  }
  return profile;
}

os::Duration History::Account::budget() const {
  return for_libraries ? settings.total_time / kLibraryShare : settings.total_time;
}

// For a top-level value. In libraries the bar doubles with each further 0.07% of all values that is
// hidden beyond 4.2%. What can be spared thus goes to the dearest reprs, and over 95% stay shown.
bool History::Account::is_worth_hiding() const {
  if (!for_libraries || debt > kRuinousBudgets * settings.total_time) return true;
  const double hidden =
      static_cast<double>(stats.placeholders) / static_cast<double>(stats.calls + 1);
  return typical >= kCheap * std::exp2(std::clamp((hidden - 0.042) / 0.0007, 0.0, 6.0));
}

bool History::Account::resembles_culprits(PyObject* object) const {
  const Profile profile = profile_of(object);
  return profile.attributes <= most_attributes && profile.items >= fewest_items / 2;
}

bool History::Account::would_skip(PyObject* object, bool is_item) const {
  return to_skip > 0 && os::coarse_time() < retry_at &&
         (cause != Reason::kSlow || is_item || is_worth_hiding()) && resembles_culprits(object);
}

void History::Account::strike(PyObject* object, os::Duration charge, Reason reason) {
  const Profile profile = profile_of(object);
  const bool first_ever = cause == Reason::kNone;
  most_attributes = std::max(most_attributes, profile.attributes);
  fewest_items = first_ever ? profile.items : std::min(fewest_items, profile.items);
  cause = reason;
  // One odd instance earns no skips.
  to_skip = (std::int64_t{1} << strikes) - 1;
  if (!first_ever && charge * (strikes + 1) + debt > budget()) {
    to_skip = std::max<std::int64_t>(to_skip, charge / kCostPerSkip);
  }
  strikes = std::min(strikes + 1, kMostDoublings);
  retry_at = os::coarse_time() + std::max<os::Duration>(charge * kTimeShare, milliseconds(500));
}

History::Account& History::current_account() { return is_tracing_library() ? libraries_ : users_; }

Reason History::would_skip(PyObject* object) {
  if (users_.to_skip == 0 && libraries_.to_skip == 0) return Reason::kNone;
  const Account& account = current_account();
  return account.would_skip(object, /*is_item=*/false) ? account.cause : Reason::kNone;
}

Reason History::take_skip(PyObject* object, bool is_item) {
  if (users_.to_skip == 0 && libraries_.to_skip == 0) return Reason::kNone;
  Account& account = current_account();
  if (!account.would_skip(object, is_item)) return Reason::kNone;
  --account.to_skip;
  return account.cause;
}

// Any repr may lose the GIL or the processor now and then, so waiting is charged only if it recurs.
os::Duration History::charge_for(const Cost& cost) {
  constexpr std::int64_t kRecently = 3;
  constexpr std::int64_t kHabit = 3;
  if (cost.elapsed < kLong) return cost.processor.value_or(cost.elapsed);
  last_long_run_ = runs_;
  const os::Duration working = cost.processor.value_or(os::Duration());
  if (cost.elapsed - working < kLong) return working;
  waits_ = runs_ - std::exchange(last_waiting_run_, runs_) <= kRecently ? waits_ + 1 : 1;
  return waits_ >= kHabit ? cost.elapsed : working;
}

Reason History::record(PyObject* object, const Cost& cost, Reason cut) {
  ++runs_;
  Account& account = current_account();
  const os::Duration cheap = account.for_libraries ? kCheapInLibraries : kCheap;
  const os::Duration charge = charge_for(cost);
  const os::Duration now = os::coarse_time();
  if (charge >= cheap) spent_ += charge;
  // What a cut cost says nothing about the instances that finish.
  if (cut == Reason::kNone) {
    const os::Duration forgiven = (now - std::exchange(account.charged_at, now)) / kTimeShare;
    account.debt = std::max(account.debt - forgiven, os::Duration());
    if (charge >= cheap) account.debt += charge;
    account.typical += (charge - account.typical) / kAveragedRuns;
  }
  // The user's next cheap value ends a run of strikes. In libraries, cheap and dear ones mingle.
  const bool overspent = account.debt > account.budget() &&
                         (account.for_libraries ? account.typical : charge) >= cheap;
  if (cut != Reason::kNone || overspent) {
    account.strike(object, charge, cut != Reason::kNone ? cut : Reason::kSlow);
  } else if (account.strikes > 0 && account.resembles_culprits(object)) {
    --account.strikes;
    account.to_skip = 0;
  }
  const bool troubled = cost.elapsed >= cheap || account.strikes > 0 ||
                        now < std::max(users_.retry_at, libraries_.retry_at);
  timed_runs_ = troubled ? kTimedRuns : std::max(timed_runs_ - 1, 0);

  if (cut != Reason::kNone) return cut;
  if (overspent) return Reason::kSlow;
  if (cost.elapsed >= std::max<os::Duration>(kLongWait, settings.total_time) && is_only_thread()) {
    spent_ += cost.elapsed - (charge >= cheap ? charge : os::Duration());
    return Reason::kSlow;
  }
  return Reason::kNone;
}

}  // namespace reprlint::native
