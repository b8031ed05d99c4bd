// Starts a command with the runtime in each of its Pythons, for `reprlint run` and `reprlint
// audit`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/launch/scanned_lists.h"
#include "common/platform/path.h"
#include "common/platform/process.h"

namespace reprlint::launch {

struct RunOptions {
  std::vector<std::string> command;
  std::optional<Path> learn;
  std::optional<Path> log;
  std::optional<Path> python;  // found from the command when absent
  bool is_quiet = false;
};

// Ends this process as the command ended. Throws if the command cannot be started.
[[noreturn]] void run_command(const RunOptions& options);

struct Audited {
  os::ExitStatus status;
  std::string sightings;  // the lines that its processes wrote
};

// Has the instances of the classes in `files` sampled. Throws if the command cannot be started.
Audited audit_command(const std::vector<std::string>& words, std::span<const Path> files);

// The private command by which _startup.py asks for a scan of the Python that it is in.
inline constexpr std::string_view kListsCommand = "_lists";

// Carries that out, and prints the path of each list on a line.
void lists_command(const Target& target);

}  // namespace reprlint::launch
