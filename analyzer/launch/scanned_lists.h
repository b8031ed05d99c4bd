// The lists that `reprlint run` makes for itself.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/platform/path.h"

namespace reprlint::launch {

// A Python that is about to run.
struct Target {
  std::vector<std::string> command;
  Path folder;                 // where the run began
  std::optional<Path> python;  // as `scan` would choose it, when absent
  std::vector<Path> sites;     // the folders of packages on its path; found from `python` if none
  Path startup_folder;         // the run's own entry in PYTHONPATH, if it has been added
  bool is_quiet = false;
};

struct ScannedList {
  Path file;
  std::optional<std::string> unsaved;  // its text, if the cache could not take it

  // Where it can be loaded from: an unsaved one is written under `scratch`.
  [[nodiscard]] Path save(const Path& scratch) const;
};

struct Scanned {
  std::vector<ScannedList> lists;
  Path python;
  std::vector<Path> installed;  // the folders that were covered
};

// Lists for the standard library, the installed packages and the project. Only the packages that
// the user's cache cannot answer for are scanned. Throws as a scan does.
Scanned scan_for(const Target& target);

}  // namespace reprlint::launch
