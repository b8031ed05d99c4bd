// What the files that start processes share. Nothing outside this folder includes it.
#pragma once

#include <sys/types.h>

#include <functional>
#include <utility>

#include "common/platform/process.h"

namespace reprlint::os {

// Owns a file descriptor.
class OwnedFd {
 public:
  explicit OwnedFd(int fd = -1) : fd_(fd) {}
  OwnedFd(OwnedFd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  OwnedFd& operator=(OwnedFd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~OwnedFd() { close(); }

  [[nodiscard]] int get() const { return fd_; }
  void close();

 private:
  int fd_;
};

// Both ends close on exec.
struct Pipe {
  Pipe();
  OwnedFd read_end;
  OwnedFd write_end;
};

// Forks, calls `prepare` in the child, and executes `command` there. Other threads may hold locks
// at the fork, so `prepare` must be async-signal-safe. Throws Error if the program cannot start.
pid_t spawn(const Command& command, const std::function<void()>& prepare);

// Neither waits nor takes the status.
bool has_ended(pid_t pid);

ExitStatus wait_for(pid_t pid);

}  // namespace reprlint::os
