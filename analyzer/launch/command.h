// `reprlint run`
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/platform/path.h"

namespace reprlint::launch {

struct RunOptions {
  std::vector<std::string> command;
  std::optional<Path> learn;
  std::optional<Path> log;
  std::optional<Path> python;  // found from the command when absent
};

// Ends this process as the command ended. Throws if the command cannot be started.
[[noreturn]] void run_command(const RunOptions& options);

}  // namespace reprlint::launch
