#include "common/platform/clock.h"

namespace reprlint::os {

// The system's coarse clock takes steps of 16 ms, which is too long, and this one is cheap.
Duration coarse_time() { return precise_time(); }

Duration precise_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace reprlint::os
