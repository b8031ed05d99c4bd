#define Py_BUILD_CORE_MODULE 1

#include "runtime/native/python/internals.h"

#include <internal/pycore_frame.h>
#include <internal/pycore_interp.h>

const int* reprlint_collecting_flag(PyInterpreterState* interpreter) {
  return &interpreter->gc.collecting;
}

struct _PyInterpreterFrame* reprlint_frame_in(PyFrameObject* frame) { return frame->f_frame; }
