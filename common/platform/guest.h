// What the runtime needs as a guest in someone else's process.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/platform/clock.h"

namespace reprlint::os {

struct StackBounds {
  std::uintptr_t lowest = 0;  // the stack grows towards this address
  std::size_t size = 0;       // zero if the system does not tell
};

// Of the calling thread. Slow: ask once.
StackBounds stack_bounds();

// Sleeps, until a signal at the latest.
void nap(Duration duration);

}  // namespace reprlint::os
