#include "runtime/native/guard/stop.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime/native/guard/code.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

using std::chrono::milliseconds;

constexpr std::int64_t kNestedBudgets = 8;  // guards inside one another share this many budgets
constexpr int kFewestSlowSteps = 4;
constexpr int kEndlessBudgets = 5;  // of time, each of at least a second

// More than a single overflow can cause as it unwinds.
constexpr std::int64_t kEndlessOverflows = 2000;

// For an endless repr to leave its clean-up code, and then again to unwind.
constexpr std::int64_t kGraceCalls = 2000;

// Asking costs a walk of the stack. The gap is prime, so that no loop hides its clean call from us.
constexpr std::int64_t kEagerTries = 64;
constexpr std::int64_t kCallsBetweenTries = 61;

constinit PyObject* cut_type = nullptr;

// As `contextlib.suppress(BaseException)` does.
bool names_every_exception(PyObject* manager) {
  return !for_each_field(manager, [](std::string_view, PyObject* value) {
    if (!PyTuple_Check(value)) return value != PyExc_BaseException;
    const std::span items = items_of(value);
    return std::ranges::find(items, PyExc_BaseException) == items.end();
  });
}

bool has_plain_exit(PyObject* manager) {
  return manager != nullptr &&
         catalog::matches_any(catalog::kPlainExits, display_name(Py_TYPE(manager))) &&
         !names_every_exception(manager);
}

// Whether the exception would leave this frame with nothing done about it.
bool lets_through(Frame* frame) {
  const auto exits = exits_on_the_way_out(record_of(frame).bytecode, compat::offset_of(frame));
  return exits && std::ranges::all_of(*exits, [frame](int depth) {
           return has_plain_exit(compat::context_manager_of(frame, depth));
         });
}

// Code that is restoring something, which may be native state that we know nothing of.
bool is_cleaning_up(Frame* frame) {
  return record_of(frame).role == Role::kExit || is_at(frame, handlers_of(frame).cleanup);
}

bool is_programs_generator(const Watch& watch, const Frame* frame) {
  return compat::is_resumed_generator(frame) && !watch.changes.is_new(generator_of(frame));
}

// Where a frame that the hook did not see may first have changed something.
int first_site_in(const CodeRecord& code) {
  int first = kNever;
  for (const Site& site : code.sites) first = std::min(first, site.passed_at);
  return first;
}

bool can_refuse(const Watch& watch, Frame* entering) {
  if (!compat::is_resumed_generator(entering)) return record_of(entering).role != Role::kExit;
  return !is_programs_generator(watch, entering) && !is_cleaning_up(entering) &&
         lets_through(entering);
}

// A cut falls anywhere, and so could split an `__enter__` from the native state that it sets.
bool is_clean(const Watch& watch, Frame* entering, catalog::Owners excused, bool is_cut) {
  if (watch.changes.has_lost_track()) return false;
  if (entering != nullptr && !can_refuse(watch, entering)) return false;
  auto visit = watch.visits.rbegin();
  const auto is_in_the_way = [&](Frame* frame) {
    const CodeRecord& code = record_of(frame);
    const bool was_seen = visit != watch.visits.rend() && visit->frame == frame;
    const Visit seen =
        was_seen ? *visit++
                 : Visit{frame, first_site_in(code), code.owner.value_or(catalog::kNobody)};
    if (is_cleaning_up(frame) || is_programs_generator(watch, frame)) return true;
    if (is_cut && code.role == Role::kEnter) return true;
    if ((excused & catalog::bit_of(seen.owner)) != 0) return false;
    return compat::offset_of(frame) >= seen.unseen_from || !lets_through(frame);
  };
  return !watch.any_caller(is_in_the_way) && watch.changes.is_unchanged(excused);
}

// The attribute that the subject's `__getattr__` keeps being asked for, if that is the recursion.
std::string missing_attribute(const Watch& watch) {
  std::string missing;
  watch.any_caller([&](const Frame* frame) {
    PyObject* subject = watch.task.subject;
    if (record_of(frame).role != Role::kGetattr || argument_of(frame, 0) != subject) return false;
    PyObject* name = argument_of(frame, 1);
    if (name != nullptr && PyUnicode_Check(name) && PyUnicode_IsIdentifier(name) == 1 &&
        !stored_attribute(subject, name)) {
      missing = utf8_of(name);
    }
    return true;
  });
  return missing;
}

void note_overrun(Watch& watch, Reason reason) {
  watch.progress.overrun = reason;
  watch.incident().next_try = watch.progress.calls + kEagerTries;
  if (reason == Reason::kRecursion) watch.incident().missing_attribute = missing_attribute(watch);
}

// An endless repr is cut once, outside its clean-up code if it ever leaves that, and may unwind.
// Only if it still goes on is every call refused.
bool must_force(Watch& watch, Frame* entering) {
  Incident& incident = watch.incident();
  const std::int64_t calls = watch.progress.calls;
  if (incident.forced_at) return calls - *incident.forced_at > kGraceCalls;
  if (!incident.endless_since) incident.endless_since = calls;
  const auto is_delicate = [&watch](Frame* frame) {
    return is_cleaning_up(frame) || is_programs_generator(watch, frame);
  };
  const bool can_wait = calls - *incident.endless_since <= kGraceCalls;
  return !can_wait || (can_refuse(watch, entering) && !watch.any_caller(is_delicate));
}

}  // namespace

PyObject* cut_exception() { return cut_type; }

bool prepare_cut_exception() {
  cut_type = PyErr_NewExceptionWithDoc("reprlint._native.Cut", "Ends a repr that must not go on.",
                                       PyExc_BaseException, nullptr);
  return cut_type != nullptr;
}

bool can_stop(const Watch& watch) {
  return is_clean(watch, nullptr, catalog::bit_of(catalog::kPlain), /*is_cut=*/true);
}

bool stop_if_clean(Watch& watch, const Why& why, Frame* entering, catalog::Owners vouched) {
  const catalog::Owners excused = vouched | catalog::bit_of(catalog::kPlain);
  if (!is_clean(watch, entering, excused, is_overrun(why.reason))) return false;
  Incident& incident = watch.incident();
  if (!incident.stopped) {
    incident.stopped = why;
    incident.excused = excused;
  }
  return true;
}

bool meet_barrier(Watch& watch, const Why& why, Frame* entering, catalog::Owners vouched) {
  if (stop_if_clean(watch, why, entering, vouched)) return true;
  if (!watch.incident().ran_on) watch.incident().ran_on = why;
  watch.changes.lose_track();
  return false;
}

bool force_stop(Watch& watch, Why why) {
  Incident& incident = watch.incident();
  if (!incident.forced_at) incident.forced_at = watch.progress.calls;
  if (!incident.stopped) incident.stopped = std::move(why);
  watch.changes.lose_track();
  return true;
}

os::Duration time_step() {
  return std::clamp<os::Duration>(settings.max_time / kFewestSlowSteps, milliseconds(5),
                                  milliseconds(100));
}

void count_time(Watch& watch) {
  Progress& progress = watch.progress;
  const os::Duration now = os::coarse_time();
  const os::Duration before = std::exchange(progress.last_seen_at, now);
  if (before == now || before == os::Duration()) return;
  // One long step may be the machine's doing, or another thread's, so each counts only so far.
  const os::Duration longest = std::max(settings.max_time / kFewestSlowSteps, 2 * time_step());
  progress.time_used += std::min(now - before, longest);
  if (progress.overrun == Reason::kNone && progress.time_used > settings.max_time) {
    note_overrun(watch, Reason::kSlow);
  }
}

void count_call(Watch& watch) {
  Progress& progress = watch.progress;
  if (++progress.calls > 1) count_time(watch);
  if (progress.overrun != Reason::kNone) return;
  const std::int64_t budget = settings.max_calls * watch.task.budget_scale;
  if (progress.depth >= settings.max_depth) {
    note_overrun(watch, Reason::kRecursion);
  } else if (progress.calls > budget || progress.nested_calls > kNestedBudgets * budget) {
    note_overrun(watch, Reason::kBudget);
  }
}

bool is_endless(Watch& watch) {
  const os::Duration budget = std::max<os::Duration>(settings.max_time, std::chrono::seconds(1));
  return watch.progress.time_used / kEndlessBudgets > budget ||
         (watch.progress.has_incident && watch.incident().overflows > kEndlessOverflows);
}

bool cut_at_call(Watch& watch, Frame* entering) {
  const Why why{watch.progress.overrun};
  const std::int64_t past_eager = watch.progress.calls - watch.incident().next_try;
  const bool tries = past_eager < 0 || past_eager % kCallsBetweenTries == 0;
  if ((tries || watch.incident().excused) && stop_if_clean(watch, why, entering)) return true;
  return is_endless(watch) && must_force(watch, entering) && force_stop(watch, why);
}

bool has_handler_that_acts(const Bytecode& bytecode) {
  return std::ranges::any_of(bytecode.ranges, [&bytecode](const TryRange& range) {
    const auto exits = exits_on_the_way_out(bytecode, range.start);
    return !exits || !exits->empty();
  });
}

}  // namespace reprlint::native
