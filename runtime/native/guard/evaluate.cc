// What the guard does at each Python call that a repr makes.

#include <exception>
#include <utility>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/code.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/natives.h"
#include "runtime/native/guard/nested.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/guard/watchdog.h"
#include "runtime/native/python/fields.h"

namespace reprlint::native {
namespace {

enum class Action : unsigned char {
  kRun,
  kRunUnvisited,  // a generator that is cleaning up
  kRunExempt,     // unchecked, and all that it calls: it is the program's business, not the repr's
  kRunImport,     // likewise, and it may bring in native barriers
  kRunHandler,    // likewise, and what it raises is the program's too
  kRefuse,
  kAnswer,  // with `Decision::answer`, unrun
};

// Trivially destructible, like all that is alive while a frame runs: see `call_python`.
struct Decision {
  Action action = Action::kRun;
  PyObject* answer = nullptr;  // owned
};

Decision refuse_if(bool is_stopped) { return {is_stopped ? Action::kRefuse : Action::kRun}; }

bool is_signal_handler(const Watch& watch, const Frame* frame) {
  const Frame* caller = compat::running_frame(watch.thread);
  if (caller == nullptr || compat::is_stub(caller) || caller->frame_obj == nullptr) return false;
  return has_signal_arguments(
      frame, [caller](const PyObject* given) { return given == as_object(caller->frame_obj); });
}

bool is_weakref_callback(const Frame* frame) {
  const auto is_dead = [frame](int index) {
    PyObject* argument = argument_of(frame, index);
    return argument != nullptr && PyWeakref_CheckRefExact(argument) &&
           compat::weak_target(argument) == Py_None;
  };
  return is_dead(0) || is_dead(1);
}

// A new import can find a module half made, and leave others so, if one is already under way.
Decision decide_import(Watch& watch, Frame* frame) {
  PyObject* name = argument_of(frame, 0);
  const auto imports = [](const Frame* outer) {
    return is_importlib(view_of(compat::code_of(outer)->co_filename));
  };
  const bool is_risky = module_globals(name) == nullptr && any_frame(watch.base, nullptr, imports);
  const bool refused = is_risky && stop_if_clean(watch, {Reason::kImport, utf8_of(name)}, frame);
  return {refused ? Action::kRefuse : Action::kRunImport};
}

Decision decide_barrier(Watch& watch, Frame* frame, const NamedBarrier& barrier) {
  const Why why = barrier.why();
  if (barrier.known != nullptr && !barrier.known->only_if.empty()) {
    // Asked not to wait, it will not.
    return refuse_if(argument_of(frame, 1) != Py_False &&
                     natives::is_due(watch, *barrier.known, argument_of(frame, 0)) &&
                     stop_if_clean(watch, why, frame));
  }
  switch (barrier.known != nullptr ? barrier.known->when : catalog::When::kAlways) {
    case catalog::When::kWarns:
      return {Action::kAnswer, Py_NewRef(Py_None)};
    case catalog::When::kCommits:
      watch.changes.lose_track();
      return {};
    default:
      return refuse_if(meet_barrier(watch, why, frame, barrier.vouches_for()));
  }
}

// The program may mean to set what a cached property depends on before it asks for it. Beyond the
// value and what it holds, objects are more likely a library's, whose caches are its own affair.
bool stops_before_filling_cache(Watch& watch, Frame* frame) {
  const Frame* getter = watch.visits.back().frame;
  PyObject* self = argument_of(frame, 0);
  PyObject* subject = watch.task.subject;
  if (self == nullptr || self != argument_of(getter, 1) ||
      (self != subject && !holds(subject, self))) {
    return false;
  }
  const Role role = record_of(frame).role;
  if (role == Role::kGetattr || view_of(compat::code_of(frame)->co_name).starts_with("__")) {
    return false;
  }
  const Why why{Reason::kBarrier, "fills " + utf8_of(compat::code_of(frame)->co_name)};
  if (self == subject) return meet_barrier(watch, why, frame);
  return stop_if_clean(watch, why, frame);
}

// That must be refused here: by the time a generator resumes, refusing would end it. Any object
// but a formatted one may be a helper that the repr made for itself.
bool stops_before_drawing(Watch& watch, Frame* frame, Role role, const Site& site) {
  if (argument_of(frame, 0) != watch.task.subject && role != Role::kFormatter) return false;
  const std::string detail = "consumes " + utf8_of(site.place.path.front().key);
  return stop_if_clean(watch, {Reason::kBarrier, detail}, frame);
}

// Notes what the frame may change, unless that is reason to stop before it.
[[gnu::noinline]] bool stops_before_sites(Watch& watch, Frame* frame, const CodeRecord& code,
                                          Visit& visit) {
  const Outlook outlook = watch.changes.enter(frame, code.sites, visit.owner);
  visit.unseen_from = outlook.unseen_from;
  if (outlook.draws != nullptr && stops_before_drawing(watch, frame, code.role, *outlook.draws)) {
    return true;
  }
  const bool is_risky = watch.task.is_suspect && visit.owner == catalog::kNobody &&
                        (outlook.may_change || has_handler_that_acts(code.bytecode));
  // The libraries that it has been through were on their way to their own barriers.
  return is_risky &&
         stop_if_clean(watch, {Reason::kListed}, frame, ~catalog::bit_of(catalog::kNobody));
}

// For a function that is being called, as opposed to a generator that resumes.
Decision decide_call(Watch& watch, Frame* frame, const CodeRecord& code) {
  if (code.role == Role::kBarrier) {
    if (const Decision met = decide_barrier(watch, frame, code.barrier);
        met.action != Action::kRun) {
      return met;
    }
  }
  if (exclusions().names_types() && argument_of(frame, 0) != watch.task.subject) {
    Nested nested = meet_nested(watch, frame, code.role);
    if (nested.is_stopped) return {Action::kRefuse};
    if (nested.answer) return {Action::kAnswer, nested.answer.release()};
  }
  if (!watch.visits.empty() && watch.visits.back().fills_cache &&
      stops_before_filling_cache(watch, frame)) {
    return {Action::kRefuse};
  }
  if (code.role == Role::kInit) {
    PyObject* self = argument_of(frame, 0);
    if (self != nullptr && self != watch.task.subject) watch.changes.note_new(self);
  }
  return {};
}

Decision decide(Watch& watch, Frame* frame) {
  const CodeRecord& code = record_of(frame);
  const bool is_call = !compat::is_resumed_generator(frame);
  if (code.role >= Role::kFinalizer && code.role != Role::kBarrier) {
    return code.role == Role::kImport ? decide_import(watch, frame) : Decision{Action::kRunExempt};
  }
  if (is_call && is_signal_handler(watch, frame)) return {Action::kRunHandler};
  if (is_call && code.role == Role::kOrdinary && is_weakref_callback(frame)) {
    return {Action::kRunExempt};
  }
  if (stack_left(watch.stack_floor) == 0) return refuse_if(force_stop(watch, {Reason::kRecursion}));
  count_call(watch);
  if (watch.progress.overrun != Reason::kNone) {
    watchdog::withdraw(watch);
    if (cut_at_call(watch, frame)) return {Action::kRefuse};
  }
  if (is_call) {
    if (const Decision call = decide_call(watch, frame, code); call.action != Action::kRun)
      return call;
  } else if (!watch.changes.has_lost_track() && !watch.changes.is_new(generator_of(frame))) {
    watch.changes.lose_track();
  }

  const catalog::Owner caller = watch.visits.empty() ? catalog::kNobody : watch.visits.back().owner;
  Visit visit{.frame = frame,
              .owner = code.owner.value_or(caller),
              .fills_cache = code.role == Role::kCachedProperty};
  // Calling a generator's function runs none of its body.
  const bool runs_body = !is_call || !makes_generator(frame);
  if (runs_body && (!code.sites.empty() || watch.task.is_suspect) &&
      visit.owner != catalog::kPlain && !watch.changes.has_lost_track() &&
      stops_before_sites(watch, frame, code, visit)) {
    return {Action::kRefuse};
  }
  if (code.loops && !watch.progress.is_timed) watchdog::start_timing(watch);
  watch.visits.push_back(visit);
  return {};
}

Decision decide_safely(Watch& watch, Frame* frame, int throwing) {
  if (watch.is_exempt()) {
    const bool is_handler = throwing == 0 && is_signal_handler(watch, frame);
    return {is_handler ? Action::kRunHandler : Action::kRunExempt};
  }
  // A generator that is being closed or thrown into is cleaning up, with an exception pending.
  if (throwing != 0) {
    if (!watch.changes.is_new(generator_of(frame))) watch.changes.lose_track();
    return {Action::kRunUnvisited};
  }
  try {
    return decide(watch, frame);
  } catch (Interrupt& interrupt) {
    watch.incident().interrupt = std::move(interrupt.exception);
    return refuse_if(force_stop(watch, {Reason::kInterrupted}));
  } catch (const std::exception&) {
    return refuse_if(force_stop(watch, {Reason::kError, "MemoryError"}));
  }
}

// Notes what a frame raised, in case an outer one swallows it.
[[gnu::noinline]] void note_error(Watch& watch, Action action) {
  Incident& incident = watch.incident();
  if (PyErr_ExceptionMatches(cut_exception()) != 0) return watchdog::note_arrival(watch);
  if (PyErr_ExceptionMatches(PyExc_RecursionError) != 0 && action == Action::kRun) {
    // The program may have been so deep already that its own limit came before ours.
    if (watch.progress.overrun == Reason::kNone) watch.progress.overrun = Reason::kRecursion;
    const std::int64_t calls = watch.progress.calls;
    if (std::exchange(incident.last_overflow, calls) != calls) ++incident.overflows;
  } else if (!incident.interrupt &&
             (action == Action::kRunHandler || PyErr_ExceptionMatches(PyExc_Exception) == 0)) {
    PyObject* error = compat::take_error();
    if (action == Action::kRunHandler || belongs_to_program(error)) {
      incident.interrupt = Ref::borrow(error);
    }
    compat::restore_error(error);
  }
}

[[gnu::noinline]] PyObject* skip(PyThreadState* thread, Frame* frame, Decision decision) {
  // The interpreter disposes of a frame only by evaluating it. Thrown into, it runs nothing.
  PyErr_SetNone(cut_exception());
  PyObject* result = _PyEval_EvalFrameDefault(thread, frame, /*throwflag=*/1);
  if (decision.action == Action::kRefuse) return result;
  PyErr_Clear();
  return decision.answer;
}

// A library vouches for the query that a repr builds, and not for `session.add(row)` or
// `row.title = ...`. A call whose result is not used was made for its effect.
[[gnu::noinline]] void note_return_from_library(Watch& watch) {
  if (watch.visits.empty() || watch.visits.back().owner != catalog::kNobody) return;
  Frame* caller = watch.visits.back().frame;
  try {
    const std::span rest = record_of(caller).bytecode.from(compat::offset_of(caller));
    if (rest.size() < 2 || rest[0].op == Op::kStoreAttribute || rest[0].op == Op::kStoreItem ||
        rest[1].op == Op::kDiscard) {
      watch.changes.withdraw_excuses();
    }
  } catch (const std::exception&) {
    watch.changes.lose_track();
  }
}

void note_generator(Watch& watch, const PyObject* generator) {
  try {
    watch.changes.note_new(generator);
  } catch (const std::exception&) {
    // It then counts as the program's, which only makes a stop unclean.
  }
}

}  // namespace

PyObject* Watch::evaluate(Frame* frame, int throwing) {
  const Decision decision = decide_safely(*this, frame, throwing);
  const Action action = decision.action;
  if (action >= Action::kRefuse) return skip(thread, frame, decision);

  const int exempt = action >= Action::kRunExempt ? 1 : 0;
  const bool returns_generator = !compat::is_resumed_generator(frame) && makes_generator(frame);
  Frame* const caller = std::exchange(innermost, frame);
  progress.exempt_frames += exempt;
  ++progress.depth;
  PyObject* result = _PyEval_EvalFrameDefault(thread, frame, throwing);
  --progress.depth;
  progress.exempt_frames -= exempt;
  innermost = caller;

  if (action == Action::kRun) {
    // Any site may have run by now, unless the frame was cut, which was judged by where it stood.
    if (visits.back().unseen_from != kNever &&
        (result != nullptr || PyErr_ExceptionMatches(cut_exception()) == 0)) {
      changes.lose_track(visits.back().owner);
    }
    const catalog::Owner owner = visits.back().owner;
    visits.pop_back();
    if (owner != catalog::kNobody && owner != catalog::kPlain && result != nullptr) {
      note_return_from_library(*this);
    }
  } else if (exempt != 0) {
    progress.last_seen_at = {};  // that time was not the repr's
    if (action == Action::kRunImport) natives::cover_new_modules();
  }
  if (result == nullptr && compat::has_error(thread)) {
    note_error(*this, action);
  } else if (returns_generator) {
    note_generator(*this, result);
  }
  return result;
}

}  // namespace reprlint::native
