// What the guard does at each Python call that a repr makes.

#include "runtime/native/guard/evaluate.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "runtime/native/guard/c_stack.h"
#include "runtime/native/guard/checks.h"
#include "runtime/native/guard/code.h"
#include "runtime/native/guard/helpers.h"
#include "runtime/native/guard/hook.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/proxy.h"
#include "runtime/native/types/record.h"

namespace reprlint::native {
namespace {

// What is to be made of a frame's result, which goes to native code.
enum class Result : std::uint8_t { kAsItIs, kDrawnFrom, kCalled };

// Trivially destructible, like all that is alive while a frame runs: see `call_python`.
struct Plan {
  Mode mode = Mode::kChecked;
  catalog::Libraries trusted = 0;
  const CodeRecord* code = nullptr;
  PyObject* answer = nullptr;  // owned; the frame is not to run
  Result result = Result::kAsItIs;
  bool is_handler = false;    // of a signal, so what it raises is the program's
  bool is_finalizer = false;  // so nobody is there to catch the cut
};

bool is_collecting(const Watch& watch) {
  static const int* const flag = compat::collecting_flag(watch.thread->interp);
  return *flag != 0;
}

bool is_signal_handler(const Watch& watch, const Frame* frame) {
  const Frame* caller = compat::running_frame(watch.thread);
  if (caller == nullptr || compat::is_stub(caller) || caller->frame_obj == nullptr) return false;
  return has_signal_arguments(
      frame, [caller](const PyObject* given) { return given == as_object(caller->frame_obj); });
}

// The object of a `__del__`, or the dead reference that a callback is given; else null.
PyObject* finalized_by(const Frame* frame, Role role) {
  if (role == Role::kFinalizer) return argument_of(frame, 0);
  for (const int index : {0, 1}) {
    PyObject* argument = argument_of(frame, index);
    if (argument != nullptr && PyWeakref_CheckRef(argument) &&
        compat::weak_target(argument) == Py_None) {
      PyObject* name = compat::code_of(frame)->co_name;
      return name == names().call || !view_of(name).starts_with("__") ? argument : nullptr;
    }
  }
  return nullptr;
}

// Whether the frame is the program's own business, which only happens to run during the repr.
bool is_programs(Watch& watch, const Frame* frame, Plan& plan) {
  plan.is_handler = is_signal_handler(watch, frame);
  if (plan.is_handler || (is_collecting(watch) && !watch.is_collecting)) return true;
  PyObject* finalized = finalized_by(frame, plan.code->role);
  plan.is_finalizer = finalized != nullptr || watch.releasing_at == watch.left.depth;
  return finalized != nullptr && watch.releasing_at != watch.left.depth &&
         !is_new(watch, finalized);
}

// A new import can find a module half made, and leave others so, if one is already under way.
void plan_import(Watch& watch, const Frame* frame, Plan& plan) {
  PyObject* name = argument_of(frame, 0);
  if (module_globals(name) != nullptr) {
    plan.answer = Py_NewRef(item_of(PySys_GetObject("modules"), name));
    return;
  }
  const bool is_harmless =
      catalog::matches_any(catalog::kHarmlessModules, view_of(name)) ||
      (watch.mode == Mode::kTrusted && (libraries_of(view_of(name)) & watch.trusted) != 0);
  const auto imports = [](const Frame* outer) {
    return is_importlib(view_of(compat::code_of(outer)->co_filename));
  };
  if (!is_harmless || any_frame(watch.base, nullptr, imports))
    refuse({Reason::kImport, utf8_of(name)});
  plan.mode = Mode::kExempt;
}

// Whether the frame runs the `__repr__`, `__str__` or `__format__` of `self`, by whatever name.
bool is_formatter_of(const Frame* frame, PyObject* self) {
  const auto is_frames = [&](PyObject* name) {
    return class_attribute(self, name) == compat::function_of(frame);
  };
  return is_frames(names().repr) || is_frames(names().str) || is_frames(names().format);
}

// The library that is trusted from this frame on, if any.
catalog::Libraries trust_from(Watch& watch, const Frame* frame, const CodeRecord& record,
                              PyObject* self) {
  const catalog::Trusted* library = conduct_of(self).trusted;
  const PyCodeObject* code = compat::code_of(frame);
  if (library == nullptr || (record.libraries & catalog::bit_of(*library)) == 0 ||
      !library->through.has(view_of(code->co_name)) ||
      (code->co_name == names().init && !is_new(watch, self))) {
    return 0;
  }
  const Summary* summary = record_of(Py_TYPE(self)).summary;
  if (summary != nullptr && !summary->at_hand.empty() &&
      or_raise(call(watch, helper_named(summary->at_hand), {self}).release()).get() != Py_True) {
    refuse({Reason::kBarrier, "reads a device"});
  }
  // `with pandas.option_context(...)`: its frames would not see the option.
  if ((watch.overlay.written_by() & catalog::bit_of(*library)) != 0) refuse_to_miss(self);
  const int arguments = code->co_argcount + code->co_kwonlyargcount +
                        ((code->co_flags & CO_VARARGS) != 0) +
                        ((code->co_flags & CO_VARKEYWORDS) != 0);
  for (int at = 0; at < arguments; ++at) {
    PyObject* argument = compat::local_of(frame, at);
    if (argument == nullptr || argument == Py_None) continue;
    if (library->outputs.has(view_of(PyTuple_GET_ITEM(code->co_localsplusnames, at)))) {
      refuse({Reason::kBarrier, "uses a file"});
    }
    hand_over(watch, argument);
  }
  return catalog::bit_of(*library);
}

// A library restores its own state as an exception leaves it, so its clean-up must be left to run.
void count_trusted_call(Watch& watch, const CodeRecord& code) {
  const auto is_cleaning_up = [&] {
    const Ref handled(PyErr_GetHandledException());
    return watch.context_managers > 0 || code.role == Role::kContextManager ||
           (handled && as_object(Py_TYPE(handled.get())) == cut_exception());
  };
  try {
    if (watch.stopped) refuse(watch.stopped);
    constexpr int kUncheckedSteps = 16;  // about what a function's checks would have counted
    spend_on_call(watch, kUncheckedSteps);
  } catch (const Refusal&) {
    if (!is_cleaning_up() || stack_left(watch.stack_floor) == 0) throw;
  }
}

Result result_of(const Frame* frame, const CodeRecord& code, PyObject* self) {
  if (code.role == Role::kGivesItems ||
      class_attribute(self, names().iter) == compat::function_of(frame)) {
    return Result::kDrawnFrom;
  }
  const bool is_getter = compat::code_of(frame)->co_name == names().get;
  PyObject* owner = is_getter ? argument_of(frame, 1) : self;
  if (owner == nullptr) return Result::kAsItIs;
  const auto& makers = conduct_of(owner).method_makers;
  const bool makes_method =
      std::ranges::find(makers, is_getter ? self : compat::function_of(frame)) != makers.end();
  return makes_method ? Result::kCalled : Result::kAsItIs;
}

void run_checked_copy(Watch& watch, Frame* frame, CodeRecord& record) {
  PyCodeObject* code = compat::code_of(frame);
  // One that is dropped without being awaited would have the program warn of it.
  if ((code->co_flags & (CO_COROUTINE | CO_ASYNC_GENERATOR)) != 0)
    refuse({Reason::kBarrier, "runs a coroutine"});
  if (!record.is_copy) {
    if (!record.copy) {
      const Exemption exemption(watch);
      Ref made = or_raise(call_python([code] { return checked_copy(code).release(); }));
      mark_as_copy(reinterpret_cast<PyCodeObject*>(made.get()));
      if (!record.copy) record.copy = std::move(made);
    }
    code = reinterpret_cast<PyCodeObject*>(record.copy.get());
  }
  const bool starts = code != compat::code_of(frame);
  PyObject* twin = watch.overlay.has_fields() ? watch.overlay.twin_of(frame->f_globals) : nullptr;
  if (twin != nullptr || (starts && (code->co_flags & CO_GENERATOR) != 0)) {
    refit(frame, code, twin != nullptr ? twin : frame->f_globals);
  }
  if (starts && !compat::swap_code(watch.thread, frame, code)) {
    refuse({Reason::kBarrier, "meets another tool's frame"});
  }
}

// For an `__init__` that native code calls.
void note_initialised(Watch& watch, const Frame* frame, PyObject* self) {
  // A thread's first look at a `threading.local` runs it, once and for all.
  if (is_thread_local(self)) refuse_to_miss(self);
  const bool is_held =
      compat::code_of(frame)->co_argcount == 0 || compat::is_owned(frame->localsplus[0]);
  if (Py_REFCNT(self) == (is_held ? 2 : 1)) watch.overlay.adopt(self);  // the other is its maker's
}

// For a function that is being called, as opposed to a generator that resumes.
void plan_call(Watch& watch, Frame* frame, CodeRecord& code, bool is_direct, Plan& plan) {
  const bool is_trusting = watch.mode == Mode::kTrusted;
  if (code.barrier && (code.barrier.known == nullptr || is_trusting)) refuse(code.barrier.why());
  if (code.role == Role::kImport) return plan_import(watch, frame, plan);
  PyObject* self = argument_of(frame, 0);
  const bool has_self = self != nullptr && !is_scalar(self);
  if (code.role == Role::kImportLock) {
    plan.answer = Py_NewRef(Py_None);
  } else if (code.role == Role::kShowsWarning && has_self) {
    plan.answer = ask_helper(watch, "forget_warning", {self}).release();
  } else if (has_self && record_of(Py_TYPE(self)).listed &&
             (code.role == Role::kFormatter || is_formatter_of(frame, self))) {
    plan.answer = placeholder_if_listed(watch, self).release();
  }
  if (plan.answer != nullptr) return;

  if (is_trusting && ((code.libraries & watch.trusted) != 0 ||
                      (code.is_standard && code.role != Role::kFormatter))) {
    plan.mode = Mode::kTrusted;
    plan.trusted = watch.trusted;
    return count_trusted_call(watch, code);
  }
  if (watch.stopped) refuse(watch.stopped);
  spend_on_call(watch);
  if (has_self && code.libraries != 0) plan.trusted = trust_from(watch, frame, code, self);
  if (plan.trusted != 0 || code.role == Role::kTrusted) {
    watch.loans.copy_context();
    plan.mode = Mode::kTrusted;
    return;
  }
  if (has_self && !is_direct) {
    if (compat::code_of(frame)->co_name == names().init) note_initialised(watch, frame, self);
    plan.result = result_of(frame, code, self);
  }
  run_checked_copy(watch, frame, code);
}

void make_plan(Watch& watch, Frame* frame, int throwing, Plan& plan) {
  const bool is_direct = std::exchange(watch.calls_directly, false);
  const bool resumes = compat::is_resumed_generator(frame);
  const bool is_reprs = resumes && is_checked_copy(compat::code_of(frame));
  if (throwing != 0 || (resumes && !is_reprs)) {
    // A generator that is being closed has an exception pending. One that is not a copy is a
    // trusted library's, or the program's and being finalized. An exception would end either.
    plan.mode = is_reprs ? Mode::kChecked : std::max(watch.mode, Mode::kTrusted);
    if (watch.mode == Mode::kChecked && !is_reprs) plan.mode = Mode::kExempt;
    if (is_collecting(watch) && !watch.is_collecting) plan.mode = Mode::kExempt;
    plan.trusted = watch.trusted;
    return;
  }
  if (watch.mode == Mode::kExempt && !is_reprs) {
    plan.mode = Mode::kExempt;
    plan.is_handler = is_signal_handler(watch, frame);
    return;
  }
  CodeRecord& code = record_of(frame);
  plan.code = &code;
  if (resumes) {
    spend_on_call(watch);
    run_checked_copy(watch, frame, code);
  } else if ((!is_direct && is_programs(watch, frame, plan)) ||
             (code.barrier.is_lifted && !watch.stopped)) {
    plan.mode = Mode::kExempt;
  } else {
    plan_call(watch, frame, code, is_direct, plan);
  }
}

// Notes what a frame raised, in case an outer one swallows it. Returns what the frame then gives.
[[gnu::noinline]] PyObject* after_error(Watch& watch, const Plan& plan) {
  if (PyErr_ExceptionMatches(cut_exception()) != 0) {
    // The outermost function that the catalog knows has the best words for it: "runs a query".
    const Reason reason = watch.stopped.reason;
    if (plan.code != nullptr && plan.code->barrier &&
        (reason == Reason::kBarrier || reason == Reason::kImport)) {
      watch.stopped = plan.code->barrier.why();
    }
    if (!plan.is_finalizer) return nullptr;
    PyErr_Clear();
    return Py_NewRef(Py_None);
  }
  if (PyErr_ExceptionMatches(PyExc_RecursionError) != 0 && plan.mode != Mode::kExempt) {
    // The program was so deep already that its own limit came before ours.
    watch.note_stop({Reason::kRecursion});
  } else if (!watch.interrupt &&
             (plan.is_handler || PyErr_ExceptionMatches(PyExc_Exception) == 0)) {
    PyObject* error = compat::take_error();
    if (plan.is_handler || belongs_to_program(error)) {
      watch.interrupt = Ref::borrow(error);
      if (!watch.stopped) watch.stopped = {Reason::kInterrupted};
    }
    compat::restore_error(error);
  }
  return nullptr;
}

Ref screen_result(Watch& watch, const Plan& plan, Ref result) {
  if (plan.mode == Mode::kExempt || watch.stopped) return result;
  note_result(watch, result.get());
  Ref other;
  if (plan.result == Result::kDrawnFrom) other = prepare(watch, Use::kWraps, result.get());
  if (plan.result == Result::kCalled && !is_python_function(result.get()) &&
      PyCallable_Check(result.get()) != 0) {
    other = proxy_for(result.get());
  }
  return other ? std::move(other) : std::move(result);
}

// The interpreter disposes of a frame only by evaluating it. Thrown into, it runs nothing.
[[gnu::noinline]] PyObject* skip(Watch& watch, Frame* frame, PyObject* answer) {
  if (answer != nullptr) PyErr_SetNone(cut_exception());
  Frame* const caller = std::exchange(watch.innermost, frame);
  PyObject* result = _PyEval_EvalFrameDefault(watch.thread, frame, /*throwflag=*/1);
  watch.innermost = caller;
  if (answer == nullptr) return result;
  PyErr_Clear();
  return answer;
}

template <typename Release>
void while_releasing(Watch& watch, Release release) {
  const int before = std::exchange(watch.releasing_at, watch.left.depth);
  release();
  watch.releasing_at = before;
}

}  // namespace

PyObject* evaluate_in(Watch& watch, Frame* frame, int throwing) {
  Plan plan;
  const bool may_run = take_step(watch, [&] {
                         make_plan(watch, frame, throwing, plan);
                         return Ref(Py_None);  // only a sign, and never dropped
                       }) != nullptr;
  if (plan.answer != nullptr) return skip(watch, frame, plan.answer);
  if (!may_run) {
    PyObject* result = skip(watch, frame, nullptr);
    return result != nullptr ? result : after_error(watch, plan);
  }

  const int manages = plan.mode == Mode::kTrusted && plan.code != nullptr &&
                      plan.code->role == Role::kContextManager;
  const Mode mode = std::exchange(watch.mode, plan.mode);
  const catalog::Libraries trusted = std::exchange(watch.trusted, plan.trusted);
  Frame* const caller = std::exchange(watch.innermost, frame);
  // The frame's function holds the record, and the frame may be the last to hold that.
  PyObject* code = Py_NewRef(as_function(compat::function_of(frame))->func_code);
  watch.context_managers += manages;
  --watch.left.depth;
  PyObject* result = _PyEval_EvalFrameDefault(watch.thread, frame, throwing);
  ++watch.left.depth;
  watch.context_managers -= manages;
  watch.innermost = caller;
  watch.trusted = trusted;
  watch.mode = mode;

  if (plan.mode == Mode::kExempt) watch.left.last_seen_at = {};  // that time was not the repr's
  hook::ensure(watch.thread->interp);  // native code may call more Python before the next check
  if (result == nullptr) {
    if (compat::has_error(watch.thread)) result = after_error(watch, plan);
  } else if (mode != Mode::kExempt && !(mode == Mode::kTrusted && plan.mode == Mode::kTrusted)) {
    result = take_step(watch, [&] { return screen_result(watch, plan, Ref(result)); });
  }
  Py_DECREF(code);
  return result;
}

void take_up(Watch& watch) {
  if (!hook::ensure(watch.thread->interp)) refuse({Reason::kBarrier, "meets another tool's hook"});
  watch.calls_directly = false;
  watch.is_collecting = is_collecting(watch);
  if (watch.overlay.has_garbage()) while_releasing(watch, [&watch] { watch.overlay.sweep(); });
}

void release_overlay(Watch& watch) {
  while_releasing(watch, [&watch] { watch.overlay.clear(); });
}

}  // namespace reprlint::native
