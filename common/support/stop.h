#pragma once

#include <atomic>
#include <memory>

namespace reprlint {

// Lets one thread ask work on others to end. Its copies share one flag. It stands in for
// std::stop_token, which the library of Xcode 16 lacks.
class Stop {
 public:
  void request() const { *flag_ = true; }
  [[nodiscard]] bool is_requested() const { return *flag_; }

 private:
  std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace reprlint
