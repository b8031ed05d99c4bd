#include "runtime/native/types/history.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include "runtime/native/python/fields.h"
#include "runtime/native/settings.h"

namespace reprlint::native {
namespace {

using std::chrono::microseconds;

// A type may run this far into debt, in values' worth, so that a rare one is always shown.
constexpr std::int64_t kCredit = 500;

// Native code writes about this much text in the time of one Python call.
constexpr std::int64_t kCharactersPerCall = 16;

// A repr is slow only if it takes far longer than a loaded machine needs for its calls.
constexpr microseconds kSlowRepr(1000);
constexpr microseconds kSlowCall(50);
constexpr int kAveragedRuns = 8;

// The number of values to skip doubles with each strike, and more than that for a slow repr.
constexpr int kMostDoublings = 16;
constexpr int kDoublingsIfSlow = 4;

// How many objects with parts of their own a repr could meet, up to a bound. That tells a deep tree
// from a shallow one with the same root.
std::int64_t count_parts(PyObject* root) {
  constexpr size_t kMostParts = 512;
  constexpr Py_ssize_t kMostItems = 64;
  std::vector<Ref> parts{Ref::borrow(root)};  // reading a field may start a collection
  const auto add = [&parts](PyObject* value) {
    const bool has_parts = value != nullptr && PyType_IS_GC(Py_TYPE(value)) &&
                           !PyType_Check(value) && !PyModule_Check(value) &&
                           !PyFunction_Check(value);
    if (has_parts) parts.push_back(Ref::borrow(value));
    return parts.size() < kMostParts;
  };
  for (size_t at = 0; at < parts.size() && parts.size() < kMostParts; ++at) {
    PyObject* part = parts[at].get();
    if (PyTuple_Check(part) || PyList_Check(part)) {
      for (PyObject* item :
           items_of(part).first(static_cast<size_t>(std::min(Py_SIZE(part), kMostItems))))
        add(item);
    } else if (PyDict_Check(part)) {
      PyObject* value = nullptr;
      for (Py_ssize_t next = 0;
           next < kMostItems && PyDict_Next(part, &next, nullptr, &value) != 0;)
        add(value);
    } else {
      for_each_field(part, [&add](std::string_view, PyObject* value) { return add(value); });
    }
  }
  return std::ssize(parts);
}

}  // namespace

[[gnu::noinline]] Profile profile_of(PyObject* object) {
  Profile profile{.items = std::max<std::int64_t>(builtin_length(object), 0)};
  for_each_field(object, [&profile](std::string_view name, PyObject* value) {
    ++profile.attributes;
    if (const std::int64_t length = builtin_length(value); length > profile.items) {
      profile.items = length;
      profile.longest_field = name;
    }
    return true;
  });
  return profile;
}

bool History::can_afford() {
  debt_ = std::max<std::int64_t>(debt_ - settings.library_calls, 0);
  return debt_ <= kCredit * settings.library_calls;
}

// A native repr is not charged: it is quick as a rule, and its object has no fields to stand for
// it.
void History::pay(const Cost& cost) {
  if (cost.calls > 0) debt_ += cost.calls + (cost.length / kCharactersPerCall);
}

[[gnu::noinline]] bool History::resembles_culprits(PyObject* object) const {
  const Profile profile = profile_of(object);
  return profile.attributes <= most_attributes_ && profile.items >= fewest_items_ / 2 &&
         count_parts(object) >= fewest_parts_ / 2;
}

Why History::would_skip(PyObject* object) const {
  return to_skip_ > 0 && resembles_culprits(object) ? Why{cause_, "backing off"} : Why();
}

[[gnu::noinline]] Why History::take_skip(PyObject* object) {
  Why why = would_skip(object);
  if (why) --to_skip_;
  return why;
}

[[gnu::noinline]] void History::strike(PyObject* object, Reason reason) {
  const Profile profile = profile_of(object);
  most_attributes_ = std::max(most_attributes_, profile.attributes);
  fewest_items_ = cause_ == Reason::kNone ? profile.items : std::min(fewest_items_, profile.items);
  const std::int64_t parts = count_parts(object);
  fewest_parts_ = cause_ == Reason::kNone ? parts : std::min(fewest_parts_, parts);
  cause_ = reason;
  // One odd instance earns no skips.
  to_skip_ = (std::int64_t{1} << strikes_) - 1;
  strikes_ = std::min(strikes_ + (reason == Reason::kSlow ? kDoublingsIfSlow : 1), kMostDoublings);
}

bool History::note_run(PyObject* object, const Cost& cost, bool was_cut) {
  ++runs_;
  spent_ += cost.time;
  if (was_cut) return false;
  // Going by the runs before this one, a single pause of the machine's never counts.
  const bool is_slow = typical_ > kSlowRepr + cost.calls * kSlowCall;
  typical_ += (cost.time - typical_) / kAveragedRuns;
  if (is_slow) slow_time_ += cost.time;
  if (is_slow && cost.time > os::Duration() && slow_time_ > settings.total_time) {
    strike(object, Reason::kSlow);
    return true;
  }
  if (strikes_ > 0 && !is_slow && resembles_culprits(object)) strikes_ /= 2;
  return false;
}

}  // namespace reprlint::native
