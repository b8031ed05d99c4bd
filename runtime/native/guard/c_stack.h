#pragma once

#include <algorithm>
#include <cstdint>

#include "common/platform/guest.h"

// While the hook is installed each Python call takes C stack, which the interpreter does not check.
namespace reprlint::native {

// The address below which this thread's stack is as good as full; zero if that is not known.
inline std::uintptr_t stack_floor() {
  static constinit thread_local std::uintptr_t floor = 1;
  if (floor == 1) {
    constexpr size_t kLeastReserve = size_t{16} << 10U;
    constexpr size_t kMostReserve = size_t{256} << 10U;
    const os::StackBounds stack = os::stack_bounds();
    floor = stack.size == 0
                ? 0
                : stack.lowest + std::clamp(stack.size / 4, kLeastReserve, kMostReserve);
  }
  return floor;
}

// Bytes of stack left above `floor`. A coroutine library may run us on a stack of its own, far from
// the thread's, which then counts as roomy.
[[gnu::always_inline]] inline std::uintptr_t stack_left(std::uintptr_t floor) {
  constexpr std::uintptr_t kLargestReserve = std::uintptr_t{256} << 10U;
  const char marker = 0;
  const auto here = reinterpret_cast<std::uintptr_t>(&marker);
  return floor - here <= kLargestReserve ? 0 : here - floor;
}

}  // namespace reprlint::native
