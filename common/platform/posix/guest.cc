#include "common/platform/guest.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>

#include <cerrno>
#include <csignal>
#include <utility>

#include "common/platform/port.h"

namespace reprlint::os {
namespace {

int milliseconds_in(Duration duration) {
  return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(duration).count());
}

// A new thread inherits the signals that its maker has blocked.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

StackBounds stack_bounds() {
  pthread_attr_t attributes;
  if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  std::size_t size = 0;
  ::pthread_attr_getstack(&attributes, &lowest, &size);
  ::pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(lowest), size};
}

bool would_block(int descriptor, Duration patience) {
  const int flags = ::fcntl(descriptor, F_GETFL);
  if (flags < 0 || (flags & O_NONBLOCK) != 0) return false;
  pollfd request{.fd = descriptor, .events = POLLIN};
  const int ready = ::poll(&request, 1, milliseconds_in(patience));
  return ready == 0 || (ready < 0 && errno == EINTR);
}

bool socket_would_block(int socket, Duration patience) { return would_block(socket, patience); }

void nap(Duration duration) { ::poll(nullptr, 0, milliseconds_in(duration)); }

std::thread start_quiet_thread(std::function<void()> body) {
  const SignalsBlocked blocked;
  return std::thread(std::move(body));
}

}  // namespace reprlint::os
