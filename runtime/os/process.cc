#include "runtime/os/process.h"

#include <unistd.h>

#include <csignal>
#include <ctime>

namespace reprlint::runtime::os {
namespace {

Duration read_clock(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Duration coarse_time() {
#ifdef CLOCK_MONOTONIC_COARSE
  return read_clock(CLOCK_MONOTONIC_COARSE);
#else
  return precise_time();
#endif
}

Duration precise_time() { return read_clock(CLOCK_MONOTONIC); }

Duration thread_time() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

int process_id() { return ::getpid(); }

bool catches_signal(int number) {
  struct sigaction action{};
  return ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_DFL &&
         action.sa_handler != SIG_IGN;
}

void park_thread() {
  for (;;) ::pause();
}

}  // namespace reprlint::runtime::os
