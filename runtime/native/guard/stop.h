#pragma once

#include "runtime/native/guard/watch.h"

// The one rule for every barrier and cut: a repr is stopped only where that is clean.
//
// A stop is clean if no outside effect has passed, nothing older than the repr has changed but for
// flags that can be put back, and the exception would meet no handler that acts on it and no
// generator of the program's. Where we cannot tell, it is not. A repr that cannot be stopped runs
// on as it would unguarded, and is cut regardless only once it seems never to end.
//
// Each function that returns true has recorded the stop, and its caller must raise the cut.
// `entering` is the frame that would be refused, or null for a native call or a loop.
namespace reprlint::native {

// The exception that ends a repr. Not an Exception, so that few handlers catch it.
PyObject* cut_exception();

// Once, before any other use. False, with an exception set, on failure.
bool prepare_cut_exception();

// Whether a stop in the running frame would be clean. It records nothing.
bool can_stop(const Watch& watch);

bool stop_if_clean(Watch& watch, const Why& why, Frame* entering, catalog::Owners vouched = 0);

// Likewise, but if the repr runs on, the effect is taken to have happened.
bool meet_barrier(Watch& watch, const Why& why, Frame* entering, catalog::Owners vouched = 0);

// Stops whatever that leaves behind.
bool force_stop(Watch& watch, Why why);

// Count against the budgets, and set `overrun` when one is passed.
void count_call(Watch& watch);
void count_time(Watch& watch);

// How often a repr that makes no call is looked at.
os::Duration time_step();

// Whether the repr has gone on so long that we take it never to end.
bool is_endless(Watch& watch);

// For a frame that is about to start after an overrun.
bool cut_at_call(Watch& watch, Frame* entering);

// Whether some `try` or `with` block in this code could make a stop unclean.
bool has_handler_that_acts(const Bytecode& bytecode);

}  // namespace reprlint::native
