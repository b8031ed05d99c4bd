#pragma once

#include "runtime/native/guard/watch.h"

// Cuts a loop that makes no call, by sending its thread an asynchronous exception.
//
// The watchdog is a native thread. It starts when a repr first enters a function with a loop, takes
// the GIL only while such a repr has been running for a while, and ends soon after the last one.
namespace reprlint::native::watchdog {

void start_timing(Watch& watch);
void stop_timing(Watch& watch);

// Takes back a cut that has not arrived, since it would now arrive somewhere else.
void withdraw(Watch& watch);

// To be called when a frame has raised the cut.
void note_arrival(Watch& watch);

// No thread of ours runs from `pause` until as many calls of `resume`: at a fork, and at exit.
void pause();
void resume();

// After a fork, once the watches of other threads are gone.
void reset_after_fork();

}  // namespace reprlint::native::watchdog
