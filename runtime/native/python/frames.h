#pragma once

#include <algorithm>
#include <string_view>

#include "runtime/native/python/object.h"

namespace reprlint::native {

using compat::Frame;

// The positional argument at `index`, be it named or in `*args`; borrowed, or null.
inline PyObject* argument_of(const Frame* frame, int index) {
  const PyCodeObject* code = compat::code_of(frame);
  const auto local = [frame](int slot) {
    PyObject* value = compat::local_of(frame, slot);
    return value != nullptr && PyCell_Check(value) ? PyCell_GET(value) : value;
  };
  if (index < code->co_argcount) return local(index);
  if ((code->co_flags & CO_VARARGS) == 0) return nullptr;
  PyObject* rest = local(code->co_argcount + code->co_kwonlyargcount);
  index -= code->co_argcount;
  const bool present = rest != nullptr && PyTuple_Check(rest) && index < PyTuple_GET_SIZE(rest);
  return present ? PyTuple_GET_ITEM(rest, index) : nullptr;
}

// Whether `test` holds for a real frame from `frame` outwards, stopping short of `end`.
template <typename Test>
bool any_frame(Frame* frame, const Frame* end, Test test) {
  for (; frame != nullptr && frame != end; frame = frame->previous) {
    if (!compat::is_stub(frame) && test(frame)) return true;
  }
  return false;
}

// Whether the frame has the arguments that CPython gives a signal handler: the number of a signal
// that is being caught, and then the frame that it interrupted.
template <typename IsInterrupted>
bool has_signal_arguments(const Frame* frame, IsInterrupted is_interrupted) {
  constexpr int kMostBoundArguments = 4;
  for (int index = 0; index <= kMostBoundArguments; ++index) {
    PyObject* number = argument_of(frame, index);
    PyObject* next = argument_of(frame, index + 1);
    if (number == nullptr || next == nullptr) break;
    if (!is_interrupted(next)) continue;
    Py_ssize_t signal = 0;
    return PyLong_CheckExact(number) && compat::read_small_int(number, signal) &&
           os::catches_signal(static_cast<int>(signal));
  }
  return false;
}

inline bool is_importlib(std::string_view filename) {
  return filename.starts_with("<frozen importlib._bootstrap");
}

}  // namespace reprlint::native
