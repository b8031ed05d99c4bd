// What the files that start processes share. Nothing outside this folder includes it.
#pragma once

#include <array>
#include <cstddef>

#include "common/platform/process.h"
#include "common/platform/windows/win32.h"

namespace reprlint::os {

// Processes, and all that they start. They are killed when this process lets go of the job, however
// that comes about.
class Job {
 public:
  // `limits` are JOB_OBJECT_LIMIT flags, and `memory` is the bytes for each process. Throws Error.
  explicit Job(DWORD limits, std::size_t memory = 0);

  [[nodiscard]] HANDLE get() const { return handle_.get(); }

  // Returns once they have all gone, and so hold no file.
  void kill() const;

  // Lets them live on.
  void release() const;

 private:
  Handle handle_;
};

// Input, output and error.
using Streams = std::array<HANDLE, 3>;

Streams own_streams();

// The new process inherits `streams` and nothing else. `flags` are CreateProcess's. Throws Error
// if the program cannot start.
Handle spawn(const Command& command, const Streams& streams, const Job& job, DWORD flags = 0);

ExitStatus wait_for(const Handle& process);

}  // namespace reprlint::os
