// Finds the files to scan, and where their imports come from.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/workspace/environment.h"
#include "analyzer/workspace/file.h"

namespace reprlint::workspace {

struct ProjectOptions {
  std::vector<std::filesystem::path> paths;         // files or folders
  std::optional<std::filesystem::path> python;      // found from the paths when absent
  std::vector<std::filesystem::path> search_paths;  // searched before the environment
  std::vector<std::string> exclude;                 // gitignore-style patterns
  std::filesystem::path exclude_base;               // the folder that `exclude` is relative to
  unsigned threads = 0;                             // 0: one per core
};

struct Project {
  std::vector<File> files;                         // sorted by path, each real file once
  std::vector<std::filesystem::path> search_path;  // real paths
  Environment environment;
  PythonVersion python_version;
  std::vector<Warning> warnings;
};

// Throws Error if a path or the interpreter does not exist.
Project find_project(const ProjectOptions& options);

}  // namespace reprlint::workspace
