#pragma once

// Everything that differs between CPython 3.11 and 3.15, or between builds with and without the
// GIL. No other file tests a version, or reads a private structure that has changed in that range.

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

#include <opcode.h>
#include <structmember.h>

#include <cstdint>

#if PY_VERSION_HEX >= 0x030D0000
// Still exported, but now declared in a header that is not C++.
extern "C" int _PyOS_IsMainThread();  // NOLINT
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

// Whether an instruction only serves the interpreter, and says nothing about the source.
inline bool is_bookkeeping(int opcode) {
#if PY_VERSION_HEX < 0x030C0000
  if (opcode == PRECALL) return true;
#endif
  return opcode == CACHE || opcode == EXTENDED_ARG || opcode == PUSH_NULL || opcode == RESUME ||
         opcode == NOP;
}

inline bool loads_local(int opcode) {
#if PY_VERSION_HEX >= 0x030E0000
  if (opcode == LOAD_FAST_BORROW) return true;
#endif
  return opcode == LOAD_FAST;
}

// The index into `co_names` that an instruction holds, or -1 if it loads no global or attribute.
inline int loaded_name(int opcode, int argument) {
#if PY_VERSION_HEX < 0x030C0000
  if (opcode == LOAD_ATTR || opcode == LOAD_METHOD) return argument;
#endif
  return opcode == LOAD_ATTR || opcode == LOAD_GLOBAL ? argument / 2 : -1;
}

// Whether the value loaded between these instructions is a comprehension's iterable, where that is
// not shown by a GET_ITER after it.
inline bool feeds_comprehension([[maybe_unused]] int before, [[maybe_unused]] int after) {
#if PY_VERSION_HEX >= 0x030D0000
  return before == MAKE_FUNCTION || before == SET_FUNCTION_ATTRIBUTE ? after == CALL
                                                                     : after == LOAD_FAST_AND_CLEAR;
#else
  return false;
#endif
}

// A slot in every code object, for data that `release` frees along with it.
#if PY_VERSION_HEX >= 0x030C0000
inline constexpr auto& kNewCodeSlot = PyUnstable_Eval_RequestCodeExtraIndex;
inline constexpr auto& kGetCodeSlot = PyUnstable_Code_GetExtra;
inline constexpr auto& kSetCodeSlot = PyUnstable_Code_SetExtra;
#else
inline constexpr auto& kNewCodeSlot = _PyEval_RequestCodeExtraIndex;
inline constexpr auto& kGetCodeSlot = _PyCode_GetExtra;
inline constexpr auto& kSetCodeSlot = _PyCode_SetExtra;
#endif

// The interpreter's own frames, as a frame-evaluation function (PEP 523) receives them. Every
// object that these functions return is borrowed from the frame.
using Frame = _PyInterpreterFrame;

#if PY_VERSION_HEX >= 0x030E0000
inline PyObject* untag(_PyStackRef reference) {
  constexpr std::uintptr_t kTagBits = 3;
  return reinterpret_cast<PyObject*>(reference.bits & ~kTagBits);
}
#else
inline PyObject* untag(void* object) { return static_cast<PyObject*>(object); }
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

inline int line_of(Frame* frame) {
#if PY_VERSION_HEX >= 0x030C0000
  return PyUnstable_InterpreterFrame_GetLine(frame);
#else
  const auto offset = _PyInterpreterFrame_LASTI(frame) * static_cast<int>(sizeof(_Py_CODEUNIT));
  return PyCode_Addr2Line(frame->f_code, offset);
#endif
}

}  // namespace reprlint::native::compat
