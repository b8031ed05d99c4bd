#pragma once

#include "runtime/native/guard/code.h"
#include "runtime/native/guard/watch.h"

namespace reprlint::native {

// If neither is set, the frame is to run.
struct Nested {
  Ref answer;  // a placeholder, to return in its place
  bool is_stopped = false;
};

// Decides on a frame that may be the repr of a listed value, called by another's. Throws Interrupt.
Nested meet_nested(Watch& watch, Frame* frame, Role role);

}  // namespace reprlint::native
