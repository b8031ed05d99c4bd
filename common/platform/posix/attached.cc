// Runs a command so that signals reach it as if it had been started in this process's place.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "common/platform/posix/spawn.h"
#include "common/platform/posix/system.h"
#include "common/platform/process.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

// Those that end a process unless it handles them, and that only another process or a terminal
// sends.
sigset_t forwarded_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGVTALRM, SIGPROF}) {
    sigaddset(&signals, signal);
  }
  add_own_fatal_signals(signals);
  return signals;
}

bool is_any_pending(const sigset_t& signals) {
  sigset_t pending;
  sigpending(&pending);
  for (int signal = 1; signal < NSIG; ++signal) {
    if (sigismember(&signals, signal) == 1 && sigismember(&pending, signal) == 1) return true;
  }
  return false;
}

bool is_ignored(int signal) {
  struct sigaction action{};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

// A small program that reads a pipe from this process, and so learns of its end, however it comes.
class Companion {
 public:
  // `leaves_group` keeps signals to this process's group away from it.
  Companion(std::vector<std::string> arguments, bool leaves_group) {
    const OwnedFd nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    const auto prepare = [&] {
      if (leaves_group) setsid();
      dup2(pipe_.read_end.get(), STDIN_FILENO);
      dup2(nowhere.get(), STDOUT_FILENO);
      dup2(nowhere.get(), STDERR_FILENO);
      const rlimit no_core{};
      setrlimit(RLIMIT_CORE, &no_core);
      for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
      const sigset_t none{};
      sigprocmask(SIG_SETMASK, &none, nullptr);
    };
    try {
      pid_ = spawn({.arguments = std::move(arguments)}, prepare);
    } catch (const Error&) {
      // A system without the program only goes without what it was for.
    }
  }
  Companion(const Companion&) = delete;
  Companion& operator=(const Companion&) = delete;
  ~Companion() {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    wait_for(pid_);
  }

  // How it ended, if it does within that time.
  std::optional<ExitStatus> end_within(std::chrono::milliseconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (pid_ != 0 && !has_ended(pid_) && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    if (pid_ == 0 || !has_ended(pid_)) return std::nullopt;
    return wait_for(std::exchange(pid_, 0));
  }

 private:
  Pipe pipe_;
  pid_t pid_ = 0;
};

// A signal does not say whether it was sent to one process or to its whole group, which holds the
// command too. So another member of the group waits to be killed by it.
class Witness {
 public:
  Witness() { start(); }

  // Whether the signal that this process has just taken went to the group.
  bool saw(int signal) {
    constexpr std::chrono::milliseconds kTimeToDie(100);
    const std::optional<ExitStatus> end = companion_->end_within(kTimeToDie);
    if (end) start();
    return end && end->signal == signal;
  }

 private:
  void start() { companion_.emplace(std::vector<std::string>{"cat"}, /*leaves_group=*/false); }

  std::optional<Companion> companion_;
};

}  // namespace

struct AttachedRun::State {
  // Holds signals back, so that they can be taken one by one.
  struct Held {
    Held() {
      // Were it ignored, a child's status would be thrown away. macOS drops it unless it is
      // handled.
      std::signal(SIGCHLD, [](int) {});
      sigaddset(&signals, SIGCHLD);
      pthread_sigmask(SIG_BLOCK, &signals, &before);
    }
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    ~Held() { release(); }
    void release() const { pthread_sigmask(SIG_SETMASK, &before, nullptr); }

    sigset_t signals = forwarded_signals();
    sigset_t before{};
  };

  Held held;
  TemporaryDirectory scratch;
  Companion janitor{{"/bin/sh", "-c", R"(read -r _; rm -rf -- "$0")", scratch.path()},
                    /*leaves_group=*/true};
};

AttachedRun::AttachedRun() : state_(std::make_unique<State>()) {}

AttachedRun::~AttachedRun() = default;

const Path& AttachedRun::scratch() const { return state_->scratch.path(); }

ExitStatus AttachedRun::run(const Command& command) {
  std::fflush(nullptr);
  Witness witness;
  // A signal that came before the command was there to get it still ends the run.
  while (is_any_pending(state_->held.signals)) {
    const int signal = take_signal(state_->held.signals).number;
    if (signal > 0 && signal != SIGCHLD && !is_ignored(signal)) return {.signal = signal};
  }
  const pid_t parent = getpid();
  const pid_t pid = spawn(command, [&] {
    end_with_parent();
    if (getppid() != parent) raise(SIGKILL);
    state_->held.release();
  });
  std::optional<Companion> killer;
  if (!can_end_with_parent()) {
    killer.emplace(std::vector<std::string>{"/bin/sh", "-c", R"(read -r _; kill -s KILL "$0")",
                                            std::to_string(pid)},
                   /*leaves_group=*/true);
  }
  while (!has_ended(pid)) {
    const auto [signal, is_typed] = take_signal(state_->held.signals);
    if (signal <= 0 || signal == SIGCHLD) continue;
    const bool went_to_group = witness.saw(signal) || is_typed;
    if (!went_to_group || getpgid(pid) != getpgrp()) kill(pid, signal);
  }
  killer.reset();  // while the id cannot be another process's
  return wait_for(pid);
}

}  // namespace reprlint::os
