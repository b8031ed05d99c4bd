#include "common/platform/guest.h"

#include "common/platform/windows/win32.h"

namespace reprlint::os {

StackBounds stack_bounds() {
  ULONG_PTR lowest = 0;
  ULONG_PTR highest = 0;
  ::GetCurrentThreadStackLimits(&lowest, &highest);
  // The system keeps the last pages, to raise an overflow in.
  constexpr std::size_t kGuardPages = std::size_t{24} << 10;
  return {lowest + kGuardPages, highest - lowest - kGuardPages};
}

void nap(Duration duration) { ::Sleep(milliseconds_in(duration)); }

}  // namespace reprlint::os
