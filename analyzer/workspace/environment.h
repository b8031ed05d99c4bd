// Finds the Python installation that a project runs in, from the layout of its files. An
// interpreter is started only when that says nothing, as for a version manager's wrapper script.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reprlint::workspace {

struct PythonVersion {
  int major = 3;
  int minor = 11;
};

// Folders are real paths, in the order that Python searches them.
struct Environment {
  std::filesystem::path python;  // the interpreter; empty if none was found
  PythonVersion version;
  std::vector<std::string> standard_library;
  std::vector<std::string> site_packages;
  std::vector<std::string> linked;  // named by .pth files, as editable installs are

  // Packages that an editable install's import hook redirects: the module's name, and its folder
  // or its file without ".py".
  std::map<std::string, std::string> redirects;
};

// The environment of `python`, which may also be an environment's folder. Without it, the first of:
//   1. the environment that holds one of `paths`;
//   2. `.venv`, `venv`, `env` or `.conda` in a folder above one of them, within its repository;
//   3. VIRTUAL_ENV, then CONDA_PREFIX;
//   4. the environment that reprlint is installed in;
//   5. that of python3 on PATH.
// One that pipx, uv or pre-commit made for a tool comes last. Throws Error if `python` is unusable.
Environment find_environment(const std::vector<std::filesystem::path>& paths,
                             const std::optional<std::filesystem::path>& python);

// The virtual or conda environment that this absolute path is in, if any.
std::optional<std::string> enclosing_environment(const std::string& path);

}  // namespace reprlint::workspace
