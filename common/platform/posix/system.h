// Where Linux and macOS differ: linux.cc and macos.cc each define these, and also own_executable()
// and stack_bounds(). Nothing outside this folder includes it.
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstddef>

namespace reprlint::os {

timespec modified_at(const struct stat& status);
timespec touched_at(const struct stat& status);

char* const* environment_entries();

// Both ends close on exec, even in a process that another thread forks meanwhile with
// fork_process(). False on an error.
bool open_pipe(std::array<int, 2>& ends);
bool open_socket_pair(std::array<int, 2>& ends);
pid_t fork_process();

// Asks, in a new child, to be killed when its parent ends. Only some systems can.
void end_with_parent();
bool can_end_with_parent();

// Adds those that this system alone has, or alone lets end a process.
void add_own_fatal_signals(sigset_t& signals);

struct TakenSignal {
  int number;     // not positive if the wait was interrupted
  bool is_typed;  // known to come from a key of the terminal
};

// Waits for one of these signals, which must be blocked.
TakenSignal take_signal(const sigset_t& signals);

// For a free core, in all. 0 where the system does not say.
std::chrono::nanoseconds time_waited(pid_t pid);

// Where the system does not enforce RLIMIT_DATA, kills each process in the group that is above it.
void enforce_memory_limit(pid_t group, std::size_t bytes);

}  // namespace reprlint::os
