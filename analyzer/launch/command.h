// `reprlint run`
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace reprlint::launch {

struct RunOptions {
  std::vector<std::string> command;
  std::optional<std::filesystem::path> learn;
  std::optional<std::filesystem::path> log;
  std::optional<std::filesystem::path> python;  // found from the command when absent
};

// Ends this process as the command ended. Throws if the command cannot be started.
[[noreturn]] void run_command(const RunOptions& options);

}  // namespace reprlint::launch
