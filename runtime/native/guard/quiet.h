#pragma once

#include "runtime/native/python/object.h"

namespace reprlint::native {

// While it lives, warnings raised under a guard are ignored: not shown, not turned into errors, and
// not marked as seen. Other threads' warnings are unaffected.
class Quiet {
 public:
  // Once, before any instance is made. False, with an exception set, on failure.
  static bool prepare();

  Quiet();
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet();

 private:
  Ref filters_;
};

}  // namespace reprlint::native
