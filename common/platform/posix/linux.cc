#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/platform/file.h"
#include "common/platform/guest.h"
#include "common/platform/posix/system.h"
#include "common/platform/self.h"
#include "common/support/text.h"

namespace reprlint::os {

Path own_executable() { return real_path("/proc/self/exe").value_or(Path()); }

StackBounds stack_bounds() {
  pthread_attr_t attributes;
  if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  std::size_t size = 0;
  ::pthread_attr_getstack(&attributes, &lowest, &size);
  ::pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(lowest), size};
}

timespec modified_at(const struct stat& status) { return status.st_mtim; }
timespec touched_at(const struct stat& status) { return status.st_ctim; }

char* const* environment_entries() { return environ; }

bool open_pipe(std::array<int, 2>& ends) { return ::pipe2(ends.data(), O_CLOEXEC) == 0; }

bool open_socket_pair(std::array<int, 2>& ends) {
  return ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
}

pid_t fork_process() { return ::fork(); }

void end_with_parent() { ::prctl(PR_SET_PDEATHSIG, SIGKILL); }

bool can_end_with_parent() { return true; }

void add_own_fatal_signals(sigset_t& signals) {
  sigaddset(&signals, SIGIO);
  sigaddset(&signals, SIGPWR);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) sigaddset(&signals, signal);
}

TakenSignal take_signal(const sigset_t& signals) {
  siginfo_t info{};
  const int number = ::sigwaitinfo(&signals, &info);
  return {number, info.si_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT)};
}

std::chrono::nanoseconds time_waited(pid_t pid) {
  std::string numbers;
  try {
    numbers = read_file("/proc/" + std::to_string(pid) + "/schedstat");
  } catch (const FileError&) {
    return {};
  }
  std::string_view rest = numbers;
  take_until(rest, ' ');  // the time spent running
  std::int64_t waiting = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), waiting);
  return std::chrono::nanoseconds(waiting);
}

void enforce_memory_limit(pid_t /*group*/, std::size_t /*bytes*/) {}

}  // namespace reprlint::os
