#pragma once

#include <chrono>

namespace reprlint::runtime::os {

using Duration = std::chrono::nanoseconds;

// Monotonic time that moves in steps of a few milliseconds, and costs almost nothing to read.
Duration coarse_time();

// Monotonic time.
Duration precise_time();

// Processor time used by this thread. Reading it is a system call.
Duration thread_time();

int process_id();

// Whether `number` is a signal for which this process has a handler.
bool catches_signal(int number);

// Puts this thread to sleep until the process ends.
[[noreturn]] void park_thread();

}  // namespace reprlint::runtime::os
