// What the guard does at each Python call that a repr makes.

#include <algorithm>
#include <exception>
#include <utility>

#include "common/platform/self.h"
#include "runtime/native/guard/code.h"
#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/cut.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/python/stack.h"

namespace reprlint::native {
namespace {

constexpr size_t kMostGenerators = 256;

enum class Action : unsigned char {
  kRun,
  kRunExempt,   // unchecked, and all that it calls: it is the program's business, not the repr's
  kRunHandler,  // likewise, and what it raises is the program's too
  kRefuse,
  kAnswer,  // with `Decision::answer`, unrun
};

// Trivially destructible, like all that is alive while a frame runs: see `call_python`.
struct Decision {
  Action action = Action::kRun;
  PyObject* answer = nullptr;  // owned
};

Decision refuse(Watch& watch, Why why) {
  if (!watch.stopped) watch.stopped = std::move(why);
  return {Action::kRefuse};
}

// CPython calls a handler with the signal's number and the frame that it interrupted.
bool is_signal_handler(const Watch& watch, const Frame* frame) {
  constexpr int kMostBoundArguments = 4;
  const Frame* caller = compat::running_frame(watch.thread);
  if (caller == nullptr || compat::is_stub(caller) || caller->frame_obj == nullptr) return false;
  for (int index = 0; index <= kMostBoundArguments; ++index) {
    PyObject* number = argument_of(frame, index);
    if (number == nullptr) break;
    if (argument_of(frame, index + 1) != as_object(caller->frame_obj)) continue;
    Py_ssize_t signal = 0;
    return PyLong_CheckExact(number) && compat::read_small_int(number, signal) &&
           os::catches_signal(static_cast<int>(signal));
  }
  return false;
}

// A new import can find a module half made, and leave others so, if one is already under way.
Decision decide_import(Watch& watch, const Frame* frame) {
  PyObject* name = argument_of(frame, 0);
  const bool is_new = module_globals(name) == nullptr;
  const bool refused = is_new && any_frame(watch.base, nullptr, [](const Frame* outer) {
                         return is_importlib(view_of(compat::code_of(outer)->co_filename));
                       });
  if (refused) return refuse(watch, {Reason::kImport, utf8_of(name)});
  watch.progress.ran_exempt_code |= is_new;
  return {Action::kRunExempt};
}

// Whether the frame runs the `__repr__`, `__str__` or `__format__` of `self`, by whatever name.
bool is_formatter_of(const Frame* frame, PyObject* self) {
  const auto is_frames = [&](PyObject* name) {
    return _PyType_Lookup(Py_TYPE(self), name) == compat::function_of(frame);
  };
  return is_frames(names().repr) || is_frames(names().str) || is_frames(names().format);
}

// Whether a placeholder handed to this running frame ends up in the repr's text, and nowhere else.
bool only_formats(Frame* frame) {
  const PyCodeObject* code = compat::code_of(frame);
  if (is_machinery(view_of(code->co_filename))) return true;
  if (body_of(frame).stores || is_in_handler(frame)) return false;
  const Role role = record_of(frame).role;
  if (role == Role::kFormatHelper) return true;
  PyObject* self = argument_of(frame, 0);
  if (self == nullptr) return false;
  // Anything but a function in the class, such as a cache, may keep the result.
  if (role == Role::kFormatter) return as_function(_PyType_Lookup(Py_TYPE(self), code->co_name));
  return is_formatter_of(frame, self);
}

Decision decide_nested(Watch& watch, const Frame* frame, Role role) {
  PyObject* self = argument_of(frame, 0);
  if (self == nullptr || self == watch.subject) return {};
  TypeRecord& record = record_of(Py_TYPE(self));
  if (!record.listed || (role != Role::kFormatter && !is_formatter_of(frame, self))) return {};
  const Pin pin(record);
  const Why why = listed_why(self, record);
  if (!why) return {};

  journal::hid(record, why.reason);
  std::string text = placeholder(record.name, why);
  const bool may_be_kept = any_frame(compat::running_frame(watch.thread), watch.base,
                                     [](Frame* caller) { return !only_formats(caller); });
  if (Ref answer = may_be_kept ? Ref() : str_of(text)) return {Action::kAnswer, answer.release()};
  return refuse(watch, {Reason::kNested, std::move(text)});
}

// The attribute that the subject's `__getattr__` keeps being asked for, if that is the recursion.
std::string missing_attribute(const Watch& watch, const Frame* frame, Role role) {
  if (role != Role::kGetattr || argument_of(frame, 0) != watch.subject) return {};
  PyObject* name = argument_of(frame, 1);
  const bool is_name =
      name != nullptr && PyUnicode_Check(name) && PyUnicode_IsIdentifier(name) == 1;
  return is_name && !stored_attribute(watch.subject, name) ? utf8_of(name) : std::string();
}

// The attribute that holds an iterator of the program's, if the frame would draw from one. That
// must be refused here: by the time a generator resumes, refusing would end it.
PyObject* endangered_iterator(const Watch& watch, const Frame* frame, const CodeRecord& code) {
  PyObject* self = code.iterated.empty() ? nullptr : argument_of(frame, 0);
  // Any other object may be a helper that the repr made for itself.
  if (self == nullptr || (self != watch.subject && code.role != Role::kFormatter)) return nullptr;
  const auto found = std::ranges::find_if(code.iterated, [self](PyObject* name) {
    const Ref value = stored_attribute(self, name);
    return value && PyIter_Check(value.get()) != 0;
  });
  return found != code.iterated.end() ? *found : nullptr;
}

// By then the request has left, and refusing would leave the connection a reply behind.
bool reads_reply(std::string_view barrier) {
  return barrier.ends_with(".readinto") || barrier.ends_with(".recv") ||
         barrier.ends_with(".recv_into") || barrier.ends_with(".getresponse");
}

[[gnu::noinline]] Decision decide(Watch& watch, Frame* frame) {
  const CodeRecord& code = record_of(frame);
  const Role role = code.role;
  const bool starting = !compat::is_resumed_generator(frame);
  if (starting && is_signal_handler(watch, frame)) return {Action::kRunHandler};
  switch (role) {
    case Role::kFinalizer:
    case Role::kImportLock:
      return {Action::kRunExempt};
    case Role::kImport:
      return decide_import(watch, frame);
    case Role::kBarrier:
      // A generator is refused when it is made. Throwing into one that exists would end it.
      if (starting && !reads_reply(code.barrier) && can_unwind(watch)) {
        return refuse(watch, {Reason::kBarrier, code.barrier});
      }
      break;
    default:
      break;
  }
  count_call(watch);
  const Reason overrun = watch.progress.overrun;
  if (overrun != Reason::kNone && should_cut(watch, frame, role)) {
    if (!watch.stopped && overrun == Reason::kRecursion) {
      watch.missing_attribute = missing_attribute(watch, frame, role);
    }
    return refuse(watch, {overrun});
  }
  if (!starting) return {};
  if (exclusions().names_types()) {
    if (const Decision nested = decide_nested(watch, frame, role); nested.action != Action::kRun)
      return nested;
  }
  if (PyObject* name = endangered_iterator(watch, frame, code)) {
    return refuse(watch, {Reason::kBarrier, "next(self." + utf8_of(name) + ")"});
  }
  return {};
}

Decision decide_safely(Watch& watch, Frame* frame) {
  try {
    // Many reprs make no call but the first, which needs no thought.
    if (compat::function_of(frame) == std::exchange(watch.expected, nullptr)) {
      ++watch.progress.calls;
      return {};
    }
    return decide(watch, frame);
  } catch (Interrupt& interrupt) {
    watch.interrupt = std::move(interrupt.exception);
    return refuse(watch, {Reason::kInterrupted});
  } catch (const std::exception&) {
    return refuse(watch, {Reason::kError, "MemoryError"});
  }
}

// Notes what a frame raised, in case an outer one swallows it.
[[gnu::noinline]] void note_error(Watch& watch, bool from_handler) {
  if (!watch.interrupt && (from_handler || is_interrupt_pending())) {
    watch.interrupt = Ref(compat::take_error());
    compat::restore_error(Py_NewRef(watch.interrupt.get()));
  } else if (watch.progress.overrun == Reason::kNone && watch.progress.exempt_frames == 0 &&
             PyErr_ExceptionMatches(PyExc_RecursionError) != 0) {
    // The program was so deep already that its own limit came before ours.
    watch.progress.overrun = Reason::kRecursion;
    watch.progress.calls_at_overrun = watch.progress.calls;
  }
}

void note_generator(Watch& watch, const PyObject* generator) {
  auto& known = watch.generators;
  if (known.size() == kMostGenerators || std::ranges::find(known, generator) != known.end()) return;
  try {
    known.push_back(generator);
  } catch (const std::exception&) {
    // It then counts as the program's, which only delays a cut.
  }
}

}  // namespace

PyObject* Watch::evaluate(Frame* frame, int throwing) {
  // A generator that is being closed or thrown into is cleaning up, with an exception pending.
  const bool unchecked = throwing != 0 || progress.exempt_frames > 0;
  Decision decision;
  if (!unchecked) {
    decision = decide_safely(*this, frame);
  } else if (throwing == 0 && is_signal_handler(*this, frame)) {
    decision.action = Action::kRunHandler;
  }
  if (decision.action == Action::kRefuse || decision.action == Action::kAnswer) {
    // The interpreter disposes of a frame only by evaluating it. Thrown into, it runs nothing.
    PyErr_SetNone(cut_exception());
    PyObject* result = _PyEval_EvalFrameDefault(thread, frame, /*throwflag=*/1);
    if (decision.action == Action::kRefuse) return result;
    PyErr_Clear();
    return decision.answer;
  }

  const int exempt = decision.action == Action::kRun ? 0 : 1;
  const bool makes_generator = !compat::is_resumed_generator(frame) &&
                               (compat::code_of(frame)->co_flags & CO_GENERATOR) != 0;
  Frame* const caller = std::exchange(innermost, frame);
  progress.exempt_frames += exempt;
  ++progress.depth;
  PyObject* result = _PyEval_EvalFrameDefault(thread, frame, throwing);
  --progress.depth;
  progress.exempt_frames -= exempt;
  innermost = caller;

  if (decision.action == Action::kRunHandler) progress.ran_exempt_code = true;
  if (result == nullptr && compat::has_error(thread)) {
    note_error(*this, decision.action == Action::kRunHandler);
  } else if (makes_generator) {
    note_generator(*this, result);
  }
  return result;
}

}  // namespace reprlint::native
