#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/python/object.h"

namespace reprlint::native {

enum class Origin : unsigned char {
  kUser,  // outside installed packages and the standard library
  kLibrary,
  kMachinery,  // reprlint, a host or importlib
};

struct StackFrame {
  std::string filename;
  int line = 0;
  std::string function;
  Origin origin = Origin::kUser;
};

// Files whose path starts with `start` are of this origin from now on.
void classify_files(std::string_view start, Origin origin);
bool is_machinery(std::string_view filename);

// Whether a native tracer has called us about a frame that is not the user's.
bool is_tracing_library(PyThreadState* thread);

// Whether a tracer has called us about an object that has yet to meet its `__init__`.
bool is_tracing_birth_of(PyObject* object, PyThreadState* thread);

// Whether the object's own `__init__` is among the innermost frames.
bool is_being_built(PyObject* object, PyThreadState* thread);

// This thread's innermost frames, up to a bound, outermost first.
std::vector<StackFrame> current_stack();

// The innermost frame of the user's; failing that, of a library.
std::optional<StackFrame> blamed_frame();

// The frame's line of source, trimmed and safe to print. Empty if the file cannot be read.
std::string source_of(const StackFrame& frame);

// "path/to/file.py:12 in function"
std::string place_of(const StackFrame& frame);

// A step of a trail: "source line  # path/to/file.py:12 in function"
std::string step_of(const StackFrame& frame);

}  // namespace reprlint::native
