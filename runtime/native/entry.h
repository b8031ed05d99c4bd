#pragma once

#include <chrono>
#include <exception>
#include <string_view>

#include "runtime/native/guard/stop.h"
#include "runtime/native/python/interrupt.h"

// What the module's functions share.
namespace reprlint::native {

// The way in for every function: without a GIL, one lock stands in for it, and no C++ exception
// gets out.
template <typename Body>
PyObject* enter(Body body) {
  [[maybe_unused]] const compat::Locked locked(cut_exception());
  try {
    return body();
  } catch (Interrupt& interrupt) {
    compat::restore_error(interrupt.exception.release());
    return nullptr;
  } catch (const std::exception&) {
    return PyErr_NoMemory();
  }
}

inline PyObject* to_str(std::string_view text) {
  Ref string = str_of(text);
  return string ? string.release() : PyErr_NoMemory();
}

inline os::Duration duration_of(double seconds) {
  return std::chrono::round<os::Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace reprlint::native
