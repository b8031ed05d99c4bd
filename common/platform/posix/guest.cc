#include "common/platform/guest.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>

#include <cerrno>
#include <csignal>
#include <utility>

#include "common/platform/port.h"
#include "common/platform/posix/system.h"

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

bool would_block(int descriptor, Duration patience) {
  const int flags = ::fcntl(descriptor, F_GETFL);
  if (flags < 0 || (flags & O_NONBLOCK) != 0) return false;
  const int ready = wait_to_read(descriptor, milliseconds_in(patience));
  return ready == 0 || (ready < 0 && errno == EINTR);
}

bool socket_would_block(int socket, Duration patience) { return would_block(socket, patience); }

void nap(Duration duration) { ::poll(nullptr, 0, milliseconds_in(duration)); }

std::thread start_quiet_thread(std::function<void()> body) {
  const SignalsBlocked blocked;
  return std::thread(std::move(body));
}

}  // namespace reprlint::os
