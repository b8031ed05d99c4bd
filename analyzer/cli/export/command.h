// `reprlint export`
#pragma once

#include <optional>

#include "common/platform/path.h"

namespace reprlint::cli {

struct ExportOptions {
  Path list;
  std::optional<Path> output;  // .viztracerrc when absent
  std::optional<Path> python;
};

// Returns the exit code. Throws if it cannot run, and then leaves the output as it was.
int export_command(const ExportOptions& options);

}  // namespace reprlint::cli
