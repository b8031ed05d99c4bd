#include "analyzer/workspace/environment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <string_view>

#include "analyzer/workspace/installation.h"
#include "analyzer/workspace/roots.h"
#include "common/platform/child.h"
#include "common/platform/process.h"
#include "common/support/error.h"

namespace reprlint::workspace {
namespace {

// Windows's installer puts only its launcher on PATH, unless it is told otherwise.
#ifdef _WIN32
constexpr std::array kNamesOnPath = {"python.exe", "python.bat", "py.exe"};
#else
constexpr std::array kNamesOnPath = {"python3"};
#endif

// Made by pipx, uv or pre-commit to hold one tool, and so nothing that a project imports.
bool is_for_a_tool(const Workspace& workspace, const Path& prefix) {
  constexpr std::string_view kMarkers[] = {"pipx_metadata.json", "uv-receipt.toml",
                                           ".install_state_v1", ".install_state_v2"};
  return std::ranges::any_of(kMarkers, [&](auto name) { return workspace.exists(prefix / name); });
}

// The interpreter that a wrapper ends up running. With -I -S, none of the project's code runs.
std::optional<std::string> ask_for_executable(const std::string& python) {
  constexpr std::size_t kMemory = std::size_t{4} << 30;
  constexpr std::chrono::seconds kPatience(20);
  const std::string program = fmt::format(
      "import os, sys; os.write({}, os.fsencode(sys.executable) + b'\\n')", os::Child::kChannel);
  os::Child child({.arguments = {python, "-I", "-S", "-c", program}}, kMemory);
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!child.ended() && std::chrono::steady_clock::now() < deadline) {
    if (auto line = child.receive(kPatience)) return line;
  }
  return std::nullopt;
}

// Nothing if `python` is not an interpreter with a standard library.
std::optional<Environment> of_interpreter(const Workspace& workspace, const Path& python) {
  if (workspace.read_small(python, 2) != "#!") {
    Environment environment = read_interpreter(workspace, python);
    const bool is_python = python.name().starts_with("python") || python.name().starts_with("pypy");
    if (is_python && !environment.standard_library.empty()) return environment;
  }
  const auto executable = ask_for_executable(python);
  if (!executable) return std::nullopt;
  Environment environment = read_interpreter(workspace, *executable);
  if (environment.standard_library.empty()) return std::nullopt;
  return environment;
}

Environment of_option(const Workspace& workspace, const Path& option) {
  const std::optional<Path> found = workspace.exists(option) ? option : os::find_program(option);
  if (!found) throw Error("cannot find the Python interpreter " + option.string());
  const Path path = os::absolute(*found);
  const auto environment =
      workspace.is_folder(path) ? read_prefix(workspace, path) : of_interpreter(workspace, path);
  if (!environment || environment->standard_library.empty()) {
    throw Error(option.string() + " is not a working Python 3 interpreter");
  }
  return *environment;
}

// For a path in an environment, in a standard library or in a system's packages.
std::optional<Environment> that_holds(const Workspace& workspace, const Path& path) {
  if (const auto prefix = enclosing_environment(workspace, path)) {
    return read_prefix(workspace, *prefix);
  }
  for (const Path& folder : path.upward()) {
    const Path lib = folder.parent();
    if (folder.name() == "Lib" && workspace.is_file(lib / "python.exe")) {
      return read_prefix(workspace, lib);
    }
    if (!folder.name().starts_with("python3") || !lib.name().starts_with("lib")) continue;
    Environment environment = read_interpreter(workspace, lib.parent() / "bin" / folder.name());
    if (!environment.standard_library.empty()) return environment;
  }
  return std::nullopt;
}

std::optional<Environment> beside(const Workspace& workspace, const Path& path) {
  const std::optional<Path> repository = repository_root(workspace, path);
  for (const Path& folder : path.upward()) {
    if (folder.is_root() || folder == os::home_folder()) break;
    for (const std::string_view name : {".venv", "venv", "env", ".conda"}) {
      if (is_environment(workspace, folder / name)) return read_prefix(workspace, folder / name);
    }
    if (folder == repository) break;
  }
  return std::nullopt;
}

std::optional<Environment> near(const Workspace& workspace, const std::vector<Path>& paths) {
  // A hook passes thousands of files, all of one project.
  constexpr std::size_t kPathsTried = 8;
  for (const auto find : {that_holds, beside}) {
    for (std::size_t i = 0; i < std::min(paths.size(), kPathsTried); ++i) {
      if (auto environment = find(workspace, os::absolute(paths[i]))) return environment;
    }
  }
  return std::nullopt;
}

// The interpreters that this process's surroundings suggest, best first.
std::vector<Path> ambient_interpreters(const Workspace& workspace) {
  std::vector<Path> interpreters;
  const auto add_from = [&](const Path& prefix) {
    if (const auto python = interpreter_in(workspace, prefix)) {
      interpreters.push_back(os::absolute(*python));
    }
  };
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    if (const auto prefix = os::environment_variable(variable)) add_from(*prefix);
  }
  const Path own = prefix_of(os::own_executable());
  if (is_environment(workspace, own)) add_from(own);
  for (const Path& folder : os::paths_in_variable("PATH")) {
    // A relative entry could run a program from the tree being scanned.
    if (!folder.is_absolute()) continue;
    for (const char* name : kNamesOnPath) {
      if (workspace.exists(folder / name)) interpreters.push_back(os::absolute(folder / name));
    }
  }
  std::ranges::stable_partition(interpreters, [&](const Path& python) {
    return !is_for_a_tool(workspace, prefix_of(python));
  });
  return interpreters;
}

Environment ambient(const Workspace& workspace) {
  for (const Path& python : ambient_interpreters(workspace)) {
    try {
      if (auto environment = of_interpreter(workspace, python)) return *environment;
    } catch (const Error&) {
      // It could not be started; the next may do.
    }
  }
  return {};
}

}  // namespace

Environment find_environment(const Workspace& workspace, const std::vector<Path>& paths,
                             const std::optional<Path>& python) {
  if (python) return of_option(workspace, *python);
  std::optional<Environment> environment = near(workspace, paths);
  if (!environment) return ambient(workspace);
  // An environment that was copied from another machine has lost its interpreter.
  if (environment->standard_library.empty()) {
    environment->standard_library = ambient(workspace).standard_library;
  }
  return *environment;
}

}  // namespace reprlint::workspace
