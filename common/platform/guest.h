// What the runtime needs as a guest in someone else's process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "common/platform/clock.h"

namespace reprlint::os {

struct StackBounds {
  std::uintptr_t lowest = 0;  // the stack grows towards this address
  std::size_t size = 0;       // zero if the system does not tell
};

// Of the calling thread. Slow: ask once.
StackBounds stack_bounds();

// Whether a read of this descriptor would have to wait, even after `patience` or a signal. It would
// not if the descriptor is invalid, or is set never to wait.
bool would_block(int descriptor, Duration patience);

// The same for a socket, which on Windows is no descriptor, and does not tell whether it is set
// never to wait.
bool socket_would_block(int socket, Duration patience);

// Sleeps, until a signal at the latest.
void nap(Duration duration);

// A thread that takes none of the process's signals.
class QuietThread {
 public:
  using Body = void (*)(QuietThread& self);

  // Throws std::system_error.
  explicit QuietThread(Body body);
  QuietThread(const QuietThread&) = delete;
  QuietThread& operator=(const QuietThread&) = delete;

  // Tells the body to end, and waits until it has.
  ~QuietThread();

  // For the body: sleeps, and returns false as soon as it is to end.
  bool rest(Duration duration);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprlint::os
