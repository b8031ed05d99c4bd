#pragma once

#include <vector>

#include "runtime/native/python/object.h"

namespace reprlint::native {

struct Arguments;

// What a repr really takes from the program, and the guard gives back however the repr ends.
// Each method but the last throws Raised.
class Loans {
 public:
  // For a lock that the repr is about to take. False if it would have to wait.
  bool take_lock(const Arguments& arguments);

  // For one that it is about to release. False if it has not taken it.
  bool release_lock(PyObject* lock);

  // From now on, context variables are set in a copy of the context.
  void copy_context();

  // True the first time only: that copy is then to get a decimal context of its own.
  bool wants_decimal_context() { return !std::exchange(has_decimal_context_, true); }

  void give_back();

 private:
  std::vector<Ref> locks_;  // once for each time that it is held
  Ref context_;
  bool has_decimal_context_ = false;
};

}  // namespace reprlint::native
