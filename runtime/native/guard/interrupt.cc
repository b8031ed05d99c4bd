#include "runtime/native/guard/interrupt.h"

#include "runtime/native/guard/watch.h"

namespace reprlint::native {
namespace {

int raise_now(void* exception) {
  // The tracer may have gone on to its next value.
  const bool guarded = watches().find(PyThreadState_Get()) != nullptr;
  if (guarded && Py_AddPendingCall(raise_now, exception) == 0) return 0;
  compat::restore_error(static_cast<PyObject*>(exception));
  return -1;
}

}  // namespace

void dismiss_error() {
  if (is_interrupt_pending()) throw Interrupt{Ref(compat::take_error())};
  PyErr_Clear();
}

void raise_later(Ref exception) {
  if (compat::on_main_thread() && Py_AddPendingCall(raise_now, exception.get()) == 0) {
    exception.release();
  } else {
    PyThreadState_SetAsyncExc(PyThread_get_thread_ident(), as_object(Py_TYPE(exception.get())));
  }
}

}  // namespace reprlint::native
