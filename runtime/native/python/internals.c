#define Py_BUILD_CORE_MODULE 1

#include "runtime/native/python/internals.h"

#include <internal/pycore_frame.h>
#include <internal/pycore_genobject.h>
#include <internal/pycore_interp.h>
#include <stddef.h>

const int* reprlint_collecting_flag(PyInterpreterState* interpreter) {
  return &interpreter->gc.collecting;
}

// Up to 3.12 the flag stays up until an exception is delivered, and slows every thread.
void reprlint_lower_async_flag(PyInterpreterState* interpreter) {
#if PY_VERSION_HEX < 0x030D0000
  interpreter->ceval.pending.async_exc = 0;
#else
  (void)interpreter;
#endif
}

size_t reprlint_frame_offset_in_generator(void) { return offsetof(PyGenObject, gi_iframe); }

struct _PyInterpreterFrame* reprlint_frame_in(PyFrameObject* frame) { return frame->f_frame; }
