#pragma once

#include <Python.h>

// What only CPython's private headers tell, of which some are not valid C++. Use it through
// compat.h.
#ifdef __cplusplus
extern "C" {
#endif

const int* reprlint_collecting_flag(PyInterpreterState* interpreter);
struct _PyInterpreterFrame* reprlint_frame_in(PyFrameObject* frame);

#ifdef __cplusplus
}
#endif
