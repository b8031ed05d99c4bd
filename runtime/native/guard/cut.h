#pragma once

#include "runtime/native/guard/code.h"
#include "runtime/native/guard/watch.h"

// When and where a repr that has passed a budget is cut.
//
// A cut is an exception that the repr's author never planned for, so it is made once, at the safest
// call that comes along, and unwinding then runs freely. Only a repr that goes on to spend a
// further budget has every call refused.
namespace reprlint::native {

// Counts a call against the budgets, and sets `overrun` when it passes one.
void count_call(Watch& watch);

// Whether to refuse `frame`, which is about to start, given that a budget has been passed.
bool should_cut(const Watch& watch, Frame* frame, Role role);

// Whether an exception may pass through the repr's running frames.
bool can_unwind(const Watch& watch);

}  // namespace reprlint::native
