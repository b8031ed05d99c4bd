#include "runtime/native/guard/interrupt.h"

#include <opcode.h>

#include <algorithm>
#include <new>
#include <vector>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/guard/watch.h"
#include "runtime/native/python/steps.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

bool is_sent_by_type(PyObject* exception) {
  for (PyTypeObject* type = Py_TYPE(exception); type != nullptr; type = type->tp_base) {
    if (catalog::has(catalog::kInterrupts, display_name(type))) return true;
  }
  return false;
}

bool is_defined_in_python(PyTypeObject* type) {
  PyObject* globals = module_globals(item_of(own_dict(type), names().module));
  const std::string_view module = view_of(item_of(globals, names().name));
  return module == "__main__" || view_of(item_of(globals, names().file)).ends_with(".py");
}

bool mentions_exit(const PyCodeObject* code) {
  return std::ranges::any_of(items_of(code->co_names),
                             [](PyObject* name) { return view_of(name) == "exit"; });
}

// An asynchronous exception leaves no mark, but it has no arguments, and is raised at the start of
// a function, at a jump back, or after a call. After a call it may as well have come from that
// call, so there we go by its class: native code seldom raises one that Python code defines.
bool is_asynchronous(PyObject* exception, const PyTracebackObject* origin) {
  PyObject* arguments = reinterpret_cast<PyBaseExceptionObject*>(exception)->args;
  if (arguments == nullptr || !PyTuple_Check(arguments) || Py_SIZE(arguments) != 0) return false;
  const Frame* frame = compat::frame_in(origin->tb_frame);
  PyCodeObject* code = compat::code_of(frame);
  // Cython makes up frames for its own `raise`.
  if (origin->tb_lasti < 0 || (code->co_flags & CO_OPTIMIZED) == 0) return false;
  // `rows.close()` raises this where the generator would resume.
  if (as_object(Py_TYPE(exception)) == PyExc_GeneratorExit &&
      (code->co_flags & CO_GENERATOR) != 0) {
    return false;
  }
  const int offset = origin->tb_lasti / 2;
  const std::vector<Instruction> instructions = instructions_of(code);
  const auto at = std::ranges::upper_bound(instructions, offset, {}, &Instruction::end);
  if (at == instructions.end()) return false;
  PyTypeObject* type = Py_TYPE(exception);
  const Step::Kind kind = step_of(code, *at).kind;
  if (kind != Step::Kind::kCall && kind != Step::Kind::kCallStar && at->opcode != CALL) {
    return as_object(type) != PyExc_MemoryError &&
           (at->opcode == RESUME || direction_of(at->opcode) < 0);
  }
  if (PyErr_GivenExceptionMatches(exception, PyExc_SystemExit) != 0) return !mentions_exit(code);
  return as_object(type) == PyExc_TimeoutError || is_defined_in_python(type);
}

int raise_now(void* exception) {
  // The tracer may have gone on to its next value.
  const bool guarded = watches().find(PyThreadState_Get()) != nullptr;
  if (guarded && Py_AddPendingCall(raise_now, exception) == 0) return 0;
  compat::restore_error(static_cast<PyObject*>(exception));
  return -1;
}

}  // namespace

bool belongs_to_program(PyObject* exception) {
  if (as_object(Py_TYPE(exception)) == cut_exception()) return false;
  try {
    if (PyErr_GivenExceptionMatches(exception, PyExc_Exception) == 0 &&
        is_sent_by_type(exception)) {
      return true;
    }
    const Ref traceback(PyException_GetTraceback(exception));
    const PyTracebackObject* origin = nullptr;
    for (auto* entry = reinterpret_cast<PyTracebackObject*>(traceback.get()); entry != nullptr;
         entry = entry->tb_next) {
      origin = entry;
      const auto is_frame = [](PyObject* given) { return PyFrame_Check(given); };
      if (has_signal_arguments(compat::frame_in(entry->tb_frame), is_frame)) return true;
    }
    return origin != nullptr && is_asynchronous(exception, origin);
  } catch (const std::bad_alloc&) {
    return false;
  }
}

[[gnu::noinline]] Ref dismiss_error() {
  Ref error(compat::take_error());
  if (error && belongs_to_program(error.get())) throw Interrupt{std::move(error)};
  return error;
}

[[gnu::noinline]] void raise_later(Ref exception) {
  if (compat::on_main_thread() && Py_AddPendingCall(raise_now, exception.get()) == 0) {
    exception.release();
  } else {
    PyThreadState_SetAsyncExc(PyThread_get_thread_ident(), as_object(Py_TYPE(exception.get())));
  }
}

}  // namespace reprlint::native
