// `reprlint export`
#pragma once

#include <filesystem>
#include <optional>

namespace reprlint::cli {

struct ExportOptions {
  std::filesystem::path list;
  std::optional<std::filesystem::path> output;  // .viztracerrc when absent
  std::optional<std::filesystem::path> python;
};

// Returns the exit code. Throws if it cannot run, and then leaves the output as it was.
int export_command(const ExportOptions& options);

}  // namespace reprlint::cli
