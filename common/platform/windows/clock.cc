#include "common/platform/clock.h"

#include "common/platform/windows/win32.h"

namespace reprlint::os {

// The system's coarse clock takes steps of 16 ms, which is too long, and this one is cheap.
Duration coarse_time() { return precise_time(); }

Duration precise_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

Duration thread_time() {
  FILETIME made{};
  FILETIME ended{};
  FILETIME kernel{};
  FILETIME user{};
  GetThreadTimes(GetCurrentThread(), &made, &ended, &kernel, &user);
  const auto ticks = [](FILETIME time) {
    return (static_cast<long long>(time.dwHighDateTime) << 32) + time.dwLowDateTime;
  };
  return Duration(100) * (ticks(kernel) + ticks(user));
}

}  // namespace reprlint::os
