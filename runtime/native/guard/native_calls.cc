// What the guard does when a repr calls a native barrier.
//
// A wait that cannot be refused is made in short steps, so that one that never ends can be cut. No
// object with a destructor is alive meanwhile: see `call_python`.

#include <chrono>
#include <exception>

#include "common/platform/guest.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/natives.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/guard/watchdog.h"
#include "runtime/native/types/exclusions.h"

namespace reprlint::native::natives {
namespace {

using catalog::When;
using Seconds = std::chrono::duration<double>;

constexpr std::chrono::minutes kEndlessSleep(1);
constexpr std::chrono::milliseconds kPollingGap(1);

Why why_of(const Call& call) {
  return NamedBarrier{std::string(call.barrier->name), call.barrier}.why();
}

PyObject* refuse() {
  PyErr_SetNone(cut_exception());
  return nullptr;
}

PyObject* give_up(Watch& watch, const Call& call) {
  force_stop(watch, why_of(call));
  return refuse();
}

// Calls a method as the object's native class has it, unguarded.
template <typename... Rest>
PyObject* call_native(Watch& watch, PyObject* object, PyObject* name, Rest... rest) {
  PyObject* method = nullptr;
  for (PyTypeObject* type = Py_TYPE(object); type != nullptr; type = type->tp_base) {
    method = _PyType_Lookup(type, name);
    if (method != nullptr && Py_IS_TYPE(method, &PyMethodDescr_Type)) break;
  }
  if (method == nullptr) return Py_NewRef(Py_None);
  PyObject* arguments[] = {object, rest...};
  ++watch.progress.exempt_frames;
  PyObject* result = PyObject_Vectorcall(method, arguments, std::size(arguments), nullptr);
  --watch.progress.exempt_frames;
  return result;
}

enum class Wait : unsigned char { kOver, kGoesOn, kRaised };

// Takes a call's result, of which `over` ends the wait.
Wait wait_after(PyObject* result, const PyObject* over) {
  const Wait wait = result == nullptr ? Wait::kRaised
                    : result == over  ? Wait::kOver
                                      : Wait::kGoesOn;
  Py_XDECREF(result);
  return wait;
}

// Repeats `step` until the wait is over. False, with an exception set, if it was cut or raised.
template <typename Step>
bool wait_in_steps(Watch& watch, const Call& call, Step step) {
  for (count_time(watch); !is_endless(watch); count_time(watch)) {
    const Wait wait = step();
    if (wait != Wait::kGoesOn) return wait == Wait::kOver;
    if (PyErr_CheckSignals() != 0) return false;
  }
  return give_up(watch, call) != nullptr;
}

// `acquire` and `get` both take a flag and then a time limit.
bool is_told_not_to_wait(const Call& call) {
  PyObject* flag = call.argument(0, "blocking");
  if (flag == nullptr) flag = call.argument(0, "block");
  return flag != nullptr && PyLong_Check(flag) && PyObject_IsTrue(flag) == 0;
}

double seconds_in(PyObject* number) {
  if (number == nullptr || !(PyLong_CheckExact(number) || PyFloat_CheckExact(number))) return -1;
  const double seconds = PyFloat_AsDouble(number);
  if (seconds < 0) PyErr_Clear();
  return seconds;
}

bool has_own_limit(const Call& call) {
  const double seconds = seconds_in(call.argument(1, "timeout"));
  return is_told_not_to_wait(call) || (seconds >= 0 && Seconds(seconds) < kEndlessSleep);
}

// A free lock passes. To wait for a held one is no effect, so the repr is not blamed for it.
PyObject* take_lock(Watch& watch, const Call& call) {
  static PyObject* const acquire = intern("acquire");
  if (is_told_not_to_wait(call)) return call.pass();
  const Wait first = wait_after(call_native(watch, call.self, acquire, Py_False), Py_True);
  if (first != Wait::kGoesOn) return first == Wait::kOver ? Py_NewRef(Py_True) : nullptr;
  if (stop_if_clean(watch, why_of(call), nullptr)) return refuse();
  if (has_own_limit(call)) return call.pass();
  const bool is_taken = wait_in_steps(watch, call, [&] {
    PyObject* limit = PyFloat_FromDouble(Seconds(time_step()).count());
    PyObject* result =
        limit != nullptr ? call_native(watch, call.self, acquire, Py_True, limit) : nullptr;
    Py_XDECREF(limit);
    return wait_after(result, Py_True);
  });
  return is_taken ? Py_NewRef(Py_True) : nullptr;
}

PyObject* count_lock(Watch& watch, const Call& call, PyObject* result, int change) {
  if (result != nullptr && result != Py_False) watch.changes.note_lock(call.self, change);
  return result;
}

// The descriptor that the call reads, or -1.
int descriptor_of(Watch& watch, const Call& call) {
  static PyObject* const fileno = intern("fileno");
  PyObject* number = PyModule_Check(call.self) ? Py_XNewRef(call.argument(0, "fd"))
                                               : call_native(watch, call.self, fileno);
  const int descriptor =
      number != nullptr && PyLong_Check(number) ? PyObject_AsFileDescriptor(number) : -1;
  Py_XDECREF(number);
  if (descriptor < 0) PyErr_Clear();
  return descriptor;
}

// Also if it is set never to wait.
bool has_timeout(Watch& watch, PyObject* socket) {
  static PyObject* const gettimeout = intern("gettimeout");
  const Wait wait = wait_after(call_native(watch, socket, gettimeout), Py_None);
  if (wait == Wait::kRaised) PyErr_Clear();
  return wait == Wait::kGoesOn;
}

// False, with an exception set, if the call is not to be made after all.
bool wait_until_ready(Watch& watch, const Call& call) {
  static PyObject* const empty = intern("empty");
  if (call.barrier->when == When::kSleeps) {
    return Seconds(seconds_in(call.argument(0, ""))) < kEndlessSleep ||
           give_up(watch, call) != nullptr;
  }
  const bool is_socket = call.barrier->when == When::kReceives;
  if (is_socket && has_timeout(watch, call.self)) return true;
  if (is_socket || call.barrier->when == When::kReads) {
    const int descriptor = descriptor_of(watch, call);
    const auto would_block = is_socket ? os::socket_would_block : os::would_block;
    return wait_in_steps(watch, call, [=, patience = time_step()] {
      const bool waits = without_gil([=] { return would_block(descriptor, patience); });
      return waits ? Wait::kGoesOn : Wait::kOver;
    });
  }
  if (call.barrier->when != When::kTakes || has_own_limit(call)) return true;
  return wait_in_steps(watch, call, [&] {
    nap_without_gil(kPollingGap);
    return wait_after(call_native(watch, call.self, empty), Py_False);
  });
}

bool only_polls(const Call& call) {
  static PyObject* const no_hang = intern("WNOHANG");
  PyObject* options = call.argument(1, "");
  if (kIsWindows) return seconds_in(options) == 0;  // it is a time limit
  return options != nullptr && options == item_of(PyModule_GetDict(call.self), no_hang);
}

PyObject* meet(Watch& watch, const Call& call) {
  if (meet_barrier(watch, why_of(call), nullptr, call.barrier->vouches_for)) return refuse();
  return wait_until_ready(watch, call) ? call.pass() : nullptr;
}

PyObject* decide(Watch& watch, const Call& call) {
  watchdog::withdraw(watch);
  // Else a loop that spends its time in here would slip between the watchdog's visits.
  if (is_endless(watch) && !watch.incident().forced_at && call.barrier->when != When::kReleases) {
    return give_up(watch, call);
  }
  if (!call.barrier->only_if.empty()) {
    const bool refused =
        is_due(watch, *call.barrier, call.self) && stop_if_clean(watch, why_of(call), nullptr);
    return refused ? refuse() : call.pass();
  }
  switch (call.barrier->when) {
    case When::kEnters:
      return take_lock(watch, call);
    case When::kAcquires:
      return count_lock(watch, call, take_lock(watch, call), 1);
    case When::kReleases:
      return count_lock(watch, call, call.pass(), -1);
    case When::kReaps:
      if (!only_polls(call)) return meet(watch, call);
      [[fallthrough]];
    case When::kCommits:
      watch.changes.lose_track();
      return call.pass();
    case When::kChanges:
      watch.changes.lose_track(watch.visits.empty() ? catalog::kNobody : watch.visits.back().owner);
      return call.pass();
    case When::kPrints: {
      const PyObject* file = call.argument(call.positional.size(), "file");
      return file != nullptr && file != Py_None ? call.pass() : meet(watch, call);
    }
    default:
      return meet(watch, call);
  }
}

// Without a GIL there is no hook, and the watches are only read under the module's lock.
Watch* current_watch() {
  [[maybe_unused]] const compat::Locked locked(cut_exception());
  return watches().find(PyThreadState_Get());
}

}  // namespace

bool is_due(Watch& watch, const catalog::Barrier& barrier, PyObject* object) {
  constexpr std::string_view kNot = "not ";
  const bool is_negated = barrier.only_if.starts_with(kNot);
  const Ref method = str_of(barrier.only_if.substr(is_negated ? kNot.size() : 0));
  if (object == nullptr || !method) return false;
  ++watch.progress.exempt_frames;
  const Ref answer(call_python([&] { return PyObject_CallMethodNoArgs(object, method.get()); }));
  --watch.progress.exempt_frames;
  if (!answer) dismiss_error();
  return answer.get() == (is_negated ? Py_False : Py_True);
}

PyObject* judge(const Call& call) {
  Watch* watch = current_watch();
  if (watch != nullptr && call.barrier->when == When::kWarns && !watch->is_exempt()) {
    return Py_NewRef(Py_None);
  }
  if (watch == nullptr || !watch->hooked || watch->is_exempt() ||
      exclusions().lifts(call.barrier->name)) {
    return call.pass();
  }
  try {
    return decide(*watch, call);
  } catch (Interrupt& interrupt) {
    compat::restore_error(interrupt.exception.release());
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

}  // namespace reprlint::native::natives
