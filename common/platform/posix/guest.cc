#include "common/platform/guest.h"

#include <poll.h>

namespace reprlint::os {

void nap(Duration duration) {
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(duration).count();
  ::poll(nullptr, 0, static_cast<int>(milliseconds));
}

}  // namespace reprlint::os
