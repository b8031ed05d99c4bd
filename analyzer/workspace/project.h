// Finds the files to scan, and where their imports come from.
#pragma once

#include <optional>
#include <vector>

#include "analyzer/workspace/environment.h"
#include "analyzer/workspace/file.h"
#include "analyzer/workspace/patterns.h"
#include "analyzer/workspace/workspace.h"

namespace reprlint::workspace {

struct ProjectOptions {
  std::vector<Path> paths;            // files or folders
  std::optional<Path> python;         // found from the paths when absent
  std::vector<Path> search_paths;     // searched before the environment
  std::vector<PathPatterns> exclude;  // for what is found in folders
  unsigned threads = 0;               // 0: one per core
};

struct Project {
  Workspace workspace;            // as it was when the files were found
  std::vector<File> files;        // sorted by path, each real file once
  std::vector<Path> search_path;  // real paths
  Environment environment;
  PythonVersion python_version;
  std::vector<Warning> warnings;
};

// Throws Error if a path or the interpreter does not exist.
Project find_project(const Workspace& workspace, const ProjectOptions& options);

}  // namespace reprlint::workspace
