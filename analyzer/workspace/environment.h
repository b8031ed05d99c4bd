// Finds the Python installation that a project runs in, from the layout of its files. An
// interpreter is started only when that says nothing, as for a version manager's wrapper script.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/workspace/workspace.h"

namespace reprlint::workspace {

struct PythonVersion {
  int major = 3;
  int minor = 11;
};

// Folders are real paths, in the order that Python searches them.
struct Environment {
  Path python;  // the interpreter; empty if none was found
  PythonVersion version;
  std::vector<Path> standard_library;
  std::vector<Path> site_packages;
  std::vector<Path> linked;  // named by .pth files, as editable installs are

  // Packages that an editable install's import hook redirects: the module's name, and its folder
  // or its file without ".py".
  std::map<std::string, Path> redirects;
};

// The environment of `python`, which may also be an environment's folder. Without it, the first of:
//   1. the environment that holds one of `paths`;
//   2. `.venv`, `venv`, `env` or `.conda` in a folder above one of them, within its repository;
//   3. VIRTUAL_ENV, then CONDA_PREFIX;
//   4. the environment that reprlint is installed in;
//   5. that of python3 on PATH; on Windows, of python or py.
// One that pipx, uv or pre-commit made for a tool comes last. Throws Error if `python` is unusable.
Environment find_environment(const Workspace& workspace, const std::vector<Path>& paths,
                             const std::optional<Path>& python);

}  // namespace reprlint::workspace
