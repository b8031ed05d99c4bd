// Reads standard input on a thread of its own, so that a new message can stop a scan.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/support/stop.h"

namespace reprlint::server {

// At most one may be made: a read cannot be interrupted, so its thread lasts as long as the
// process.
class Inbox {
 public:
  struct Delivery {
    std::vector<std::string> bodies;
    bool is_last = false;  // the input has ended
    Stop has_more;         // a stop is requested as soon as anything else comes
  };

  Inbox();

  // All that has come since the last call. If nothing has, it waits, for at most `patience`.
  Delivery take(std::optional<std::chrono::milliseconds> patience);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace reprlint::server
