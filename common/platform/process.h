// Commands that run in this process's place.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/platform/path.h"
#include "common/platform/self.h"

namespace reprlint::os {

struct Command {
  std::vector<std::string> arguments;              // the first is the program, looked up on PATH
  std::map<std::string, std::string> environment;  // set on top of this process's
};

struct ExitStatus {
  int code = 0;
  int signal = 0;  // not 0 when a signal ended the process

  // "exit code 3" or "SIGSEGV".
  [[nodiscard]] std::string describe() const;
};

// Where a shell would find `name`. Symbolic links are kept: a virtual environment is known by one.
std::optional<Path> find_program(const std::string& name);

// What `command` writes to its standard output. Throws Error if it cannot start, or fails.
std::string output_of(const Command& command);

// A command that runs in this process's place, and a temporary folder for it. Neither outlasts this
// process, however that ends. Make one with no other thread running.
class AttachedRun {
 public:
  AttachedRun();
  ~AttachedRun();
  AttachedRun(const AttachedRun&) = delete;
  AttachedRun& operator=(const AttachedRun&) = delete;

  [[nodiscard]] const Path& scratch() const;

  // Gives it this process's standard streams, and waits for it. A signal that is sent meanwhile to
  // this process, or to its group, reaches the command once. Throws Error if it cannot start.
  ExitStatus run(const Command& command);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Ends this process the way `status` says, so that a shell sees the same code or signal.
[[noreturn]] void exit_as(ExitStatus status);

// While one exists, Ctrl-C and requests to terminate are only noted, so that the program can clean
// up. Its destructor then ends the process by the noted signal. At most one may exist.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  ~DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;

  static bool pending();
};

// A new private folder, removed with all it holds. Throws Error if none can be made.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  ~TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace reprlint::os
