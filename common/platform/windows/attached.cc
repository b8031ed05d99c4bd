// Runs a command as if it had been started in this process's place.
#include "common/platform/process.h"
#include "common/platform/windows/spawn.h"

namespace reprlint::os {
namespace {

// The console tells the command too, which decides what comes of it.
BOOL WINAPI leave_to_command(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return TRUE;
  park_thread();  // to return would end this process, and cut the command's clean-up short
}

}  // namespace

struct AttachedRun::State {
  TemporaryDirectory scratch;
};

AttachedRun::AttachedRun() : state_(std::make_unique<State>()) {}

AttachedRun::~AttachedRun() = default;

const Path& AttachedRun::scratch() const { return state_->scratch.path(); }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): other systems need the state
ExitStatus AttachedRun::run(const Command& command) {
  const Job job(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
  ::SetConsoleCtrlHandler(leave_to_command, TRUE);
  const ExitStatus status = wait_for(spawn(command, own_streams(), job));
  job.release();  // a server that the command meant to leave behind
  return status;
}

}  // namespace reprlint::os
