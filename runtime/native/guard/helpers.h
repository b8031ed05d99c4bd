#pragma once

#include <string_view>

#include "runtime/native/guard/policy.h"

// The functions of _arrays.py, _predicates.py and _stand_ins.py, which the catalog names.
namespace reprlint::native {

// False, with an exception set, on failure.
bool use_helpers(PyObject* globals);

// Borrowed. Throws Raised.
PyObject* helper_named(std::string_view name);

// Calls one, unchecked. Throws Raised.
Ref ask_helper(Watch& watch, std::string_view name, const Arguments& arguments);

// While it lives, Python code runs unchecked. That is for the guard's own code.
class Exemption {
 public:
  explicit Exemption(Watch& watch)
      : watch_(watch), mode_(std::exchange(watch.mode, Mode::kExempt)) {}
  Exemption(const Exemption&) = delete;
  Exemption& operator=(const Exemption&) = delete;
  ~Exemption() { watch_.mode = mode_; }

 private:
  Watch& watch_;
  Mode mode_;
};

}  // namespace reprlint::native
