#pragma once

#include <Python.h>

// What only CPython's private headers tell, of which some are not valid C++. Use it through
// compat.h.
#ifdef __cplusplus
extern "C" {
#endif

const int* reprlint_collecting_flag(PyInterpreterState* interpreter);
void reprlint_lower_async_flag(PyInterpreterState* interpreter);
size_t reprlint_frame_offset_in_generator(void);
struct _PyInterpreterFrame* reprlint_frame_in(PyFrameObject* frame);

#ifdef __cplusplus
}
#endif
