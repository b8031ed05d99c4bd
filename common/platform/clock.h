#pragma once

#include <chrono>

namespace reprlint::os {

using Duration = std::chrono::nanoseconds;

// Monotonic time that moves in steps of a few milliseconds, and costs almost nothing to read.
Duration coarse_time();

// Monotonic time.
Duration precise_time();

}  // namespace reprlint::os
