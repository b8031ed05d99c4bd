#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string_view>

namespace reprlint::probe {

// A bar on standard error, if that is a terminal. It is wiped at the end. Thread-safe.
class Progress {
 public:
  explicit Progress(std::size_t modules);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // `doing` names the module or class that comes next.
  void advance(std::size_t modules, std::string_view doing);

 private:
  bool visible_;
  std::size_t total_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace reprlint::probe
