// A process that runs code nobody vouches for, and is spoken to in lines.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/platform/process.h"
#include "common/support/system.h"

namespace reprlint::os {

// The process has no terminal, and reads and writes lines on descriptor kChannel. It and all it
// starts end with this object, or with this process however that ends.
class Child {
 public:
  // High, so that code which closes a small number by mistake misses it; standard input is then
  // empty. On Windows only a standard stream gets through a virtual environment's launcher.
  static constexpr int kChannel = kIsWindows ? 0 : 197;

  // `memory` caps, in bytes, what each of its processes may allocate and, except on Windows, the
  // size of each file they write. Throws Error if the command cannot start.
  Child(const Command& command, std::size_t memory);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // A line sent to a process that has ended is dropped.
  void send(std::string_view line);

  // The next line, without its end. Waits at most `patience`, and may give up sooner.
  std::optional<std::string> receive(std::chrono::milliseconds patience);

  // Whether the process has ended, and receive() has returned all that it sent.
  [[nodiscard]] bool ended() const { return silent_and_gone_ && !has_line(); }

  // How much it has printed on its standard streams, and the last few kilobytes of that.
  [[nodiscard]] std::size_t printed_bytes() const { return printed_bytes_; }
  [[nodiscard]] const std::string& last_printed() const { return last_printed_; }

  [[nodiscard]] int pid() const;

  // Kills a process that the child forked. Any other `pid` is left alone.
  void kill_fork(int pid) const;

  // Kills what still runs, and says how the process ended.
  ExitStatus stop();

 private:
  [[nodiscard]] bool has_line() const { return unread_.find('\n') != std::string::npos; }
  void read_ready(std::chrono::milliseconds patience);
  void note_printed(std::string_view bytes);

  struct State;
  std::unique_ptr<State> state_;
  std::string unread_;
  std::string last_printed_;
  std::size_t printed_bytes_ = 0;
  bool silent_and_gone_ = false;
};

// Times one process, and stands still while that process waits for a free core: a busy machine does
// not make it look hung.
class Stopwatch {
 public:
  explicit Stopwatch(int pid);

  std::chrono::nanoseconds elapsed();

 private:
  int pid_;
  std::chrono::steady_clock::time_point started_;
  // A total that the system keeps, at the start and as last read: it cannot be read once the
  // process has gone.
  std::chrono::nanoseconds total_before_;
  std::chrono::nanoseconds total_;
};

}  // namespace reprlint::os
