#include "runtime/native/types/history.h"

#include <algorithm>
#include <chrono>

#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

constexpr microseconds kCheap(25);
constexpr microseconds kNoticeableWait(200);
constexpr milliseconds kLongWait(250);
constexpr int kTimeShare = 100;  // a type earns back one part in this many of the time that passes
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

bool History::resembles_culprits(PyObject* object) const {
  const Profile profile = profile_of(object);
  return profile.attributes <= most_attributes_ && profile.items >= fewest_items_ / 2;
}

bool History::would_skip(PyObject* object) const {
  return to_skip_ > 0 && os::coarse_time() < retry_at_ && resembles_culprits(object);
}

// Any repr may lose the GIL or the processor now and then, so waiting is charged only if it recurs.
os::Duration History::charge_for(const Cost& cost) {
  constexpr std::int64_t kRecently = 4;
  if (cost.elapsed - cost.processor < kNoticeableWait) return cost.processor;
  const bool recurs = last_waiting_run_ != 0 && runs_ - last_waiting_run_ <= kRecently;
  last_waiting_run_ = runs_;
  return recurs ? cost.elapsed : cost.processor;
}

Reason History::weigh(PyObject* object, const Cost& cost, Reason cut) {
  const os::Duration charge = charge_for(cost);
  precise_runs_ = cost.elapsed >= kCheap ? kPreciseRuns : std::max(precise_runs_ - 1, 0);
  if (charge >= kCheap) {
    const os::Duration now = os::coarse_time();
    debt_ = std::max(debt_ - (now - last_charged_) / kTimeShare, os::Duration()) + charge;
    last_charged_ = now;
    spent_ += charge;
  }
  const bool overspent = charge >= kCheap && debt_ > settings.total_time;
  if (cut != Reason::kNone || overspent) {
    strike(object, charge, cut != Reason::kNone ? cut : Reason::kSlow);
    return cause_;
  }
  if (strikes_ > 0 && resembles_culprits(object)) strikes_ /= 2;
  if (cost.elapsed >= std::max<os::Duration>(kLongWait, settings.total_time) && is_only_thread()) {
    spent_ += cost.elapsed - charge;
    return Reason::kSlow;
  }
  return Reason::kNone;
}

void History::strike(PyObject* object, os::Duration charge, Reason cause) {
  const Profile profile = profile_of(object);
  const bool first_ever = cause_ == Reason::kNone;
  most_attributes_ = std::max(most_attributes_, profile.attributes);
  fewest_items_ = first_ever ? profile.items : std::min(fewest_items_, profile.items);
  cause_ = cause;
  // One odd instance earns no skips.
  to_skip_ = (std::int64_t{1} << strikes_) - 1;
  if (!first_ever && debt_ > settings.total_time) {
    to_skip_ = std::max<std::int64_t>(to_skip_, charge / kCostPerSkip);
  }
  strikes_ = std::min(strikes_ + 1, kMostDoublings);
  retry_at_ = os::coarse_time() + std::max<os::Duration>(charge * kTimeShare, milliseconds(500));
}

}  // namespace reprlint::native
