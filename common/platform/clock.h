#pragma once

#include <chrono>

namespace reprlint::os {

using Duration = std::chrono::nanoseconds;

// Monotonic time that moves in steps of a few milliseconds, and costs almost nothing to read.
Duration coarse_time();

// Monotonic time.
Duration precise_time();

// The processor time of this thread. It is slow to read, and on Windows moves in steps of 16 ms.
Duration thread_time();

}  // namespace reprlint::os
