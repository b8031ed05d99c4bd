#include "common/platform/clock.h"

#include <ctime>

namespace reprlint::os {
namespace {

Duration read_clock(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Duration coarse_time() {
#ifdef CLOCK_MONOTONIC_COARSE
  return read_clock(CLOCK_MONOTONIC_COARSE);
#else
  return precise_time();
#endif
}

Duration precise_time() { return read_clock(CLOCK_MONOTONIC); }

Duration thread_time() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace reprlint::os
