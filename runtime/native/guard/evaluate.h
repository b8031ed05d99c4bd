#pragma once

#include "runtime/native/guard/watch.h"

namespace reprlint::native {

// Decides on a frame that a repr is about to run, and evaluates it, as a frame-evaluation function
// does.
PyObject* evaluate_in(Watch& watch, Frame* frame, int throwing);

// Before each checked step. Other threads may have run since the last. Throws Refusal.
void take_up(Watch& watch);

// Lets go of all that the repr made, with its finalizers still checked.
void release_overlay(Watch& watch);

}  // namespace reprlint::native
