#include <crt_externs.h>
#include <fcntl.h>
#include <libproc.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <climits>
#include <cstdint>
#include <mutex>

#include "common/platform/file.h"
#include "common/platform/guest.h"
#include "common/platform/posix/system.h"
#include "common/platform/self.h"

namespace reprlint::os {
namespace {

// A descriptor is marked to close on exec only after it is made. No fork may come between.
std::mutex no_fork;

bool close_on_exec(const std::array<int, 2>& ends) {
  return ::fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && ::fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

}  // namespace

Path own_executable() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  if (::_NSGetExecutablePath(path.data(), &size) != 0) return {};
  return real_path(path.data()).value_or(Path());
}

StackBounds stack_bounds() {
  const auto highest = reinterpret_cast<std::uintptr_t>(::pthread_get_stackaddr_np(pthread_self()));
  const std::size_t size = ::pthread_get_stacksize_np(pthread_self());
  return {highest - size, size};
}

timespec modified_at(const struct stat& status) { return status.st_mtimespec; }
timespec touched_at(const struct stat& status) { return status.st_ctimespec; }

char* const* environment_entries() { return *::_NSGetEnviron(); }

bool open_pipe(std::array<int, 2>& ends) {
  const std::scoped_lock lock(no_fork);
  return ::pipe(ends.data()) == 0 && close_on_exec(ends);
}

bool open_socket_pair(std::array<int, 2>& ends) {
  const std::scoped_lock lock(no_fork);
  const int on = 1;
  return ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 && close_on_exec(ends) &&
         ::setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on) == 0;
}

// The child only executes a program, so its copy of the lock may stay held.
pid_t fork_process() {
  no_fork.lock();
  const pid_t pid = ::fork();
  if (pid != 0) no_fork.unlock();
  return pid;
}

void end_with_parent() {}

bool can_end_with_parent() { return false; }

void add_own_fatal_signals(sigset_t& signals) { sigaddset(&signals, SIGEMT); }

TakenSignal take_signal(const sigset_t& signals) {
  int number = 0;
  ::sigwait(&signals, &number);
  return {number, false};
}

std::chrono::nanoseconds time_waited(pid_t /*pid*/) { return {}; }

void enforce_memory_limit(pid_t group, std::size_t bytes) {
  constexpr std::size_t kMostMembers = 256;
  std::array<pid_t, kMostMembers> members{};
  ::proc_listpgrppids(group, members.data(), sizeof members);
  for (const pid_t pid : members) {
    rusage_info_v0 usage{};
    if (pid > 0 &&
        ::proc_pid_rusage(pid, RUSAGE_INFO_V0, reinterpret_cast<rusage_info_t*>(&usage)) == 0 &&
        usage.ri_phys_footprint > bytes) {
      ::kill(pid, SIGKILL);
    }
  }
}

}  // namespace reprlint::os
