#include "common/platform/child.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "common/platform/posix/spawn.h"
#include "common/platform/posix/system.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

constexpr std::size_t kReadSize = 65536;

// Like dup2(), but `to` survives exec even when it is `from`.
void inherit(int from, int to) {
  dup2(from, to);
  fcntl(to, F_SETFD, 0);
}

void lower_limit(int resource, rlim_t value) {
  const rlimit limit{.rlim_cur = value, .rlim_max = value};
  setrlimit(resource, &limit);  // fails only where the limit is lower already
}

// Reads what `from` has ready, and closes it at its end.
std::string read_some(OwnedFd& from) {
  std::string bytes(kReadSize, '\0');
  const ssize_t count = read(from.get(), bytes.data(), bytes.size());
  if (count == 0 || (count < 0 && errno != EINTR)) from.close();
  bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  return bytes;
}

// Kills a process group when a pipe from this process closes. The kernel closes that pipe even
// after SIGKILL, when no destructor runs.
class Watchdog {
 public:
  explicit Watchdog(pid_t group) {
    Pipe lifeline;
    const Command command{
        .arguments = {"/bin/sh", "-c", fmt::format("read _; kill -s KILL -- -{}", group)}};
    pid_ = spawn(command, [&] {
      setsid();
      inherit(lifeline.read_end.get(), STDIN_FILENO);
      close(STDOUT_FILENO);
      close(STDERR_FILENO);
    });
    lifeline_ = std::move(lifeline.write_end);
  }
  ~Watchdog() {
    kill(pid_, SIGKILL);
    wait_for(pid_);
  }
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

 private:
  pid_t pid_;
  OwnedFd lifeline_;
};

}  // namespace

struct Child::State {
  pid_t pid = 0;
  std::size_t memory = 0;
  std::optional<ExitStatus> status;
  std::optional<Watchdog> watchdog;
  OwnedFd channel;
  OwnedFd output;
};

void Child::read_ready(std::chrono::milliseconds patience) {
  enforce_memory_limit(state_->pid, state_->memory);
  const bool gone = has_ended(state_->pid);  // asked first: whatever it sent is then ready below
  std::array<pollfd, 2> ready = {{{.fd = state_->channel.get(), .events = POLLIN},
                                  {.fd = state_->output.get(), .events = POLLIN}}};
  if (poll(ready.data(), ready.size(), gone ? 0 : static_cast<int>(patience.count())) < 0) return;
  if (ready[0].revents != 0) unread_ += read_some(state_->channel);
  if (ready[1].revents != 0) note_printed(read_some(state_->output));
  silent_and_gone_ = gone && ready[0].revents == 0;
}

Child::Child(const Command& command, std::size_t memory) : state_(std::make_unique<State>()) {
  std::array<int, 2> ends{};
  if (!open_socket_pair(ends)) {
    throw Error("cannot make a socket pair: " + std::generic_category().message(errno));
  }
  state_->memory = memory;
  state_->channel = OwnedFd(ends[0]);
  const OwnedFd far_end(ends[1]);
  Pipe output;
  std::signal(SIGCHLD, SIG_DFL);  // were it ignored, the child's status would be thrown away
  state_->pid = spawn(command, [&] {
    setsid();
    inherit(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    inherit(output.write_end.get(), STDOUT_FILENO);
    inherit(output.write_end.get(), STDERR_FILENO);
    inherit(far_end.get(), kChannel);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_DATA, memory);
    lower_limit(RLIMIT_FSIZE, memory);
  });
  state_->output = std::move(output.read_end);
  try {
    state_->watchdog.emplace(state_->pid);
  } catch (...) {
    stop();
    throw;
  }
}

Child::~Child() { stop(); }

void Child::send(std::string_view line) {
  const std::string bytes = fmt::format("{}\n", line);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = ::send(state_->channel.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return;
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  }
}

int Child::pid() const { return state_->pid; }

void Child::kill_fork(int pid) const {
  if (pid > 0 && pid != state_->pid && getsid(pid) == state_->pid) kill(pid, SIGKILL);
}

ExitStatus Child::stop() {
  if (!state_->status) {
    // The group's id cannot be reused until its leader is waited for, so that comes last.
    kill(-state_->pid, SIGKILL);
    state_->watchdog.reset();
    state_->status = wait_for(state_->pid);
  }
  return *state_->status;
}

Stopwatch::Stopwatch(int pid)
    : pid_(pid),
      started_(std::chrono::steady_clock::now()),
      total_before_(time_waited(pid)),
      total_(total_before_) {}

std::chrono::nanoseconds Stopwatch::elapsed() {
  total_ = std::max(total_, time_waited(pid_));
  return std::chrono::steady_clock::now() - started_ - (total_ - total_before_);
}

}  // namespace reprlint::os
