#pragma once

// Everything that differs between CPython 3.11 and 3.15, or between builds with and without the
// GIL. Only steps.cc, for the bytecode, and internals.c also test a version.

#define PY_SSIZE_T_CLEAN  // NOLINT(readability-identifier-naming)
#include <Python.h>

#if PY_VERSION_HEX < 0x030B0000 || PY_VERSION_HEX >= 0x03100000
#error "reprlint's runtime supports CPython 3.11 to 3.15"
#endif

#define Py_BUILD_CORE 1  // NOLINT(readability-identifier-naming)
#if PY_VERSION_HEX >= 0x030E0000
#include <internal/pycore_interpframe_structs.h>
#else
#include <internal/pycore_frame.h>
#endif
#undef Py_BUILD_CORE

#include <structmember.h>

#include <cstdint>
#include <utility>

#include "runtime/native/python/internals.h"

#if PY_VERSION_HEX >= 0x030D0000
// Still exported, but now declared in a header that is not C++.
extern "C" PyAPI_FUNC(int) _PyOS_IsMainThread();  // NOLINT
#endif

namespace reprlint::native::compat {

#ifdef Py_GIL_DISABLED
inline constexpr bool kFreeThreaded = true;
#else
inline constexpr bool kFreeThreaded = false;
#endif

// `OrderedDict({1: 2})`, where 3.11 writes `OrderedDict([(1, 2)])`.
inline constexpr bool kOrderedDictShowsBraces = PY_VERSION_HEX >= 0x030C0000;

// A weak reference's repr asks the referent itself for `__name__`, and so runs its `__getattr__`.
inline constexpr bool kWeakrefReprProbes = PY_VERSION_HEX < 0x030C0000;

// Without a GIL, holds `object`'s lock. Like the GIL, it is let go whenever the thread blocks.
class Locked {
 public:
#ifdef Py_GIL_DISABLED
  explicit Locked(PyObject* object) { PyCriticalSection_Begin(&section_, object); }
  ~Locked() { PyCriticalSection_End(&section_); }
#else
  explicit Locked(PyObject* /*object*/) {}
#endif
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

#ifdef Py_GIL_DISABLED
 private:
  PyCriticalSection section_;
#endif
};

// A module's last slot. Without it, importing us would turn the GIL back on.
#ifdef Py_GIL_DISABLED
inline const PyModuleDef_Slot kGilSlot{Py_mod_gil, Py_MOD_GIL_NOT_USED};
#else
inline const PyModuleDef_Slot kGilSlot{};
#endif

// A new reference to an item that was there a moment ago, or null.
inline PyObject* list_item(PyObject* list, Py_ssize_t index) {
#ifdef Py_GIL_DISABLED
  PyObject* item = PyList_GetItemRef(list, index);
  if (item == nullptr) PyErr_Clear();
  return item;
#else
  return Py_XNewRef(PyList_GET_ITEM(list, index));
#endif
}

inline bool on_main_thread() { return _PyOS_IsMainThread() != 0; }

inline bool has_error(PyThreadState* thread) {
#if PY_VERSION_HEX >= 0x030C0000
  return thread->current_exception != nullptr;
#else
  return thread->curexc_type != nullptr;
#endif
}

// PyThreadState_EnterTracing and its inverse, without a call where only the count changes.
inline void suspend_tracing(PyThreadState* thread) {
#if PY_VERSION_HEX < 0x030C0000
  if (thread->cframe->use_tracing != 0) return PyThreadState_EnterTracing(thread);
#endif
  ++thread->tracing;
}

inline void resume_tracing(PyThreadState* thread) {
#if PY_VERSION_HEX < 0x030C0000
  if (thread->c_tracefunc != nullptr || thread->c_profilefunc != nullptr) {
    return PyThreadState_LeaveTracing(thread);
  }
#endif
  --thread->tracing;
}

// Clears the pending exception and returns it as a new reference, or null if there is none.
inline PyObject* take_error() {
#if PY_VERSION_HEX >= 0x030C0000
  return PyErr_GetRaisedException();
#else
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(value, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  return value;
#endif
}

// Makes `error` the pending exception, stealing the reference.
inline void restore_error(PyObject* error) {
#if PY_VERSION_HEX >= 0x030C0000
  PyErr_SetRaisedException(error);
#else
  PyErr_Restore(Py_NewRef(Py_TYPE(error)), error, PyException_GetTraceback(error));
#endif
}

// The referent, borrowed; None once it is gone.
inline PyObject* weak_target(PyObject* reference) {
  return reinterpret_cast<PyWeakReference*>(reference)->wr_object;
}

// Reads an int that fits in one digit, without a call.
inline bool read_small_int(PyObject* object, Py_ssize_t& value) {
  auto* number = reinterpret_cast<PyLongObject*>(object);
#if PY_VERSION_HEX >= 0x030C0000
  if (PyUnstable_Long_IsCompact(number) == 0) return false;
  value = PyUnstable_Long_CompactValue(number);
#else
  const Py_ssize_t digits = Py_SIZE(object);
  if (digits < -1 || digits > 1) return false;
  value = digits == 0 ? 0 : digits * static_cast<Py_ssize_t>(number->ob_digit[0]);
#endif
  return true;
}

// Whether some thread is collecting garbage, and so running finalizers.
inline const int* collecting_flag(PyInterpreterState* interpreter) {
  return reprlint_collecting_flag(interpreter);
}

inline bool is_finalizing() {
#if PY_VERSION_HEX >= 0x030D0000
  return Py_IsFinalizing() != 0;
#else
  return _Py_IsFinalizing() != 0;
#endif
}

// How much deeper native code may recurse, where the interpreter counts levels and not bytes.
inline int* native_levels_left([[maybe_unused]] PyThreadState* thread) {
#if PY_VERSION_HEX < 0x030C0000
  return &thread->recursion_remaining;
#elif PY_VERSION_HEX < 0x030E0000
  return &thread->c_recursion_remaining;
#else
  return nullptr;
#endif
}

// Early releases of 3.11 enter a warm `obj[key]` without calling the frame-evaluation function.
inline void keep_unspecialised([[maybe_unused]] PyCodeObject* code) {
#if PY_VERSION_HEX < 0x030C0000
  code->co_warmup = 0;
#endif
}

// A slot in every code object, for data that `release` frees along with it.
// On Windows a function's address is known only once its DLL is loaded, so these are no constexpr.
#if PY_VERSION_HEX >= 0x030C0000
inline const auto kNewCodeSlot = PyUnstable_Eval_RequestCodeExtraIndex;
inline const auto kGetCodeSlot = PyUnstable_Code_GetExtra;
inline const auto kSetCodeSlot = PyUnstable_Code_SetExtra;
#else
inline const auto kNewCodeSlot = _PyEval_RequestCodeExtraIndex;
inline const auto kGetCodeSlot = _PyCode_GetExtra;
inline const auto kSetCodeSlot = _PyCode_SetExtra;
#endif

// The interpreter's own frames, as a frame-evaluation function (PEP 523) receives them. Every
// object that these functions return is borrowed from the frame.
using Frame = _PyInterpreterFrame;

// A Slot is a local or a place on a frame's stack. `put` steals a reference to a mortal object.
#if PY_VERSION_HEX >= 0x030E0000
using Slot = _PyStackRef;

// The lowest bit marks a borrowed reference, and the next a number that is no object.
inline PyObject* untag(Slot slot) {
  return (slot.bits & 2U) != 0 ? nullptr
                               : reinterpret_cast<PyObject*>(slot.bits & ~std::uintptr_t{1});
}
inline bool is_owned(Slot slot) { return (slot.bits & 3U) == 0; }
inline void put(Slot& slot, PyObject* object) {
  const Slot old = std::exchange(slot, {.bits = reinterpret_cast<std::uintptr_t>(object)});
  if (is_owned(old)) Py_XDECREF(untag(old));
}
#else
using Slot = PyObject*;

inline PyObject* untag(void* object) { return static_cast<PyObject*>(object); }
inline bool is_owned(Slot /*slot*/) { return true; }
template <typename Object>
void put(Object*& slot, PyObject* object) {
  Py_XDECREF(std::exchange(slot, reinterpret_cast<Object*>(object)));
}
#endif

inline Frame* running_frame(PyThreadState* thread) {
#if PY_VERSION_HEX >= 0x030D0000
  return thread->current_frame;
#else
  return thread->cframe->current_frame;
#endif
}

inline PyObject* function_of(const Frame* frame) {
#if PY_VERSION_HEX >= 0x030C0000
  return untag(frame->f_funcobj);
#else
  return untag(frame->f_func);
#endif
}

inline PyCodeObject* code_of(const Frame* frame) {
#if PY_VERSION_HEX >= 0x030D0000
  return reinterpret_cast<PyCodeObject*>(untag(frame->f_executable));
#else
  return frame->f_code;
#endif
}

inline void set_function(Frame* frame, PyObject* function) {
#if PY_VERSION_HEX >= 0x030C0000
  put(frame->f_funcobj, Py_NewRef(function));
#else
  put(frame->f_func, Py_NewRef(function));
#endif
}

// Has a frame that is yet to start run `code`, which needs one more slot of stack than its own.
//
// The frame is the last in its chunk of the thread's data stack, and `_PyThreadState_HasStackSpace`
// always leaves a slot free. False if the frame lies elsewhere, as one that another tool made may.
inline bool swap_code(PyThreadState* thread, Frame* frame, PyCodeObject* code) {
  auto* const last = &frame->localsplus[0] + code->co_nlocalsplus + code->co_stacksize - 1;
  auto* const end = reinterpret_cast<PyObject**>(last);  // its items differ by version
  if (end != thread->datastack_top || end == thread->datastack_limit) return false;
  ++thread->datastack_top;
  void* start = &code->co_code_adaptive[0];
#if PY_VERSION_HEX >= 0x030D0000
  put(frame->f_executable, Py_NewRef(code));
  frame->instr_ptr = static_cast<decltype(frame->instr_ptr)>(start);
#else
  put(frame->f_code, Py_NewRef(code));
  frame->prev_instr = static_cast<_Py_CODEUNIT*>(start) - 1;
#endif
  return true;
}

// True of the stubs that the interpreter links between real frames. Only `previous` may be read.
inline bool is_stub(const Frame* frame) {
  if (frame->owner > FRAME_OWNED_BY_FRAME_OBJECT) return true;
  PyObject* function = function_of(frame);
  return function == nullptr || !PyFunction_Check(function);
}

inline bool is_resumed_generator(const Frame* frame) {
  return frame->owner == FRAME_OWNED_BY_GENERATOR;
}

inline PyObject* local_of(const Frame* frame, int index) {
  const auto* locals = frame->localsplus;
  return untag(locals[index]);
}

// The instruction that the frame is running, in code units.
inline int offset_of(Frame* frame) {
#if PY_VERSION_HEX >= 0x030C0000
  return PyUnstable_InterpreterFrame_GetLasti(frame) / 2;
#else
  return _PyInterpreterFrame_LASTI(frame);
#endif
}

// Whether the frame has yet to run its first statement.
inline bool is_being_entered(Frame* frame) {
  return offset_of(frame) <= code_of(frame)->_co_firsttraceable + (PY_VERSION_HEX >= 0x030D0000);
}

inline int line_of(Frame* frame) { return PyCode_Addr2Line(code_of(frame), 2 * offset_of(frame)); }

// A new reference to a generator's code.
inline PyCodeObject* running_code_of(PyObject* generator) {
  auto* object = reinterpret_cast<PyGenObject*>(generator);
#if PY_VERSION_HEX >= 0x030C0000
  return PyGen_GetCode(object);
#else
  return reinterpret_cast<PyCodeObject*>(Py_NewRef(object->gi_code));
#endif
}

inline Frame* frame_in(PyFrameObject* object) { return reprlint_frame_in(object); }

}  // namespace reprlint::native::compat
