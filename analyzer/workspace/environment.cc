#include "analyzer/workspace/environment.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string_view>

#include "analyzer/workspace/folders.h"
#include "analyzer/workspace/installation.h"
#include "common/platform/child.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

bool holds(std::string_view folder, std::string_view name) {
  return os::file_type(join_path(folder, name)) != os::FileType::kMissing;
}

bool is_environment(std::string_view folder) {
  return holds(folder, "pyvenv.cfg") || holds(folder, "conda-meta");
}

// Made by pipx, uv or pre-commit to hold one tool, and so nothing that a project imports.
bool is_for_a_tool(std::string_view prefix) {
  constexpr std::string_view kMarkers[] = {"pipx_metadata.json", "uv-receipt.toml",
                                           ".install_state_v1", ".install_state_v2"};
  return std::ranges::any_of(kMarkers, [&](auto marker) { return holds(prefix, marker); });
}

bool is_script(const std::string& program) {
  std::string start;
  return !os::read_file(program, 2, start) && start == "#!";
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
std::optional<Environment> of_interpreter(const std::string& python) {
  if (!is_script(python)) {
    Environment environment = read_interpreter(python);
    const std::string_view name = base_name(python);
    const bool is_python = name.starts_with("python") || name.starts_with("pypy");
    if (is_python && !environment.standard_library.empty()) return environment;
  }
  const auto executable = ask_for_executable(python);
  if (!executable) return std::nullopt;
  Environment environment = read_interpreter(*executable);
  if (environment.standard_library.empty()) return std::nullopt;
  return environment;
}

Environment of_option(const std::filesystem::path& option) {
  std::string path = option;
  if (os::file_type(path) == os::FileType::kMissing) {
    const auto program = os::find_program(path);
    if (!program) throw Error(fmt::format("cannot find the Python interpreter {}", path));
    path = *program;
  }
  path = absolute_path(path);
  const auto environment =
      os::file_type(path) == os::FileType::kFolder ? read_prefix(path) : of_interpreter(path);
  if (!environment || environment->standard_library.empty()) {
    throw Error(fmt::format("{} is not a working Python 3 interpreter", option.native()));
  }
  return *environment;
}

// For a path in an environment, in a standard library or in a system's packages.
std::optional<Environment> that_holds(const std::string& path) {
  if (const auto prefix = enclosing_environment(path)) return read_prefix(*prefix);
  for (std::string_view folder = path; folder.size() > 1; folder = parent_path(folder)) {
    const std::string_view name = base_name(folder);
    const std::string_view lib = parent_path(folder);
    if (!name.starts_with("python3") || !base_name(lib).starts_with("lib")) continue;
    Environment environment = read_interpreter(fmt::format("{}/bin/{}", parent_path(lib), name));
    if (!environment.standard_library.empty()) return environment;
  }
  return std::nullopt;
}

std::optional<Environment> beside(const std::string& path) {
  const std::string home = os::environment_variable("HOME").value_or("");
  for (std::string_view folder = path; folder.size() > 1 && folder != home;
       folder = parent_path(folder)) {
    for (const std::string_view name : {".venv", "venv", "env", ".conda"}) {
      const std::string prefix = join_path(folder, name);
      if (is_environment(prefix)) return read_prefix(prefix);
    }
    if (holds(folder, ".git")) break;
  }
  return std::nullopt;
}

std::optional<Environment> near(const std::vector<std::filesystem::path>& paths) {
  // A hook passes thousands of files, all of one project.
  constexpr std::size_t kPathsTried = 8;
  for (const auto find : {that_holds, beside}) {
    for (std::size_t i = 0; i < std::min(paths.size(), kPathsTried); ++i) {
      if (auto environment = find(absolute_path(paths[i]))) return environment;
    }
  }
  return std::nullopt;
}

// The interpreters that this process's surroundings suggest, best first.
std::vector<std::string> ambient_interpreters() {
  std::vector<std::string> folders;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    if (const auto prefix = os::environment_variable(variable)) folders.push_back(*prefix + "/bin");
  }
  const std::filesystem::path own = os::own_executable().parent_path();
  if (is_environment(own.parent_path().native())) folders.push_back(own);
  const std::string path = os::environment_variable("PATH").value_or("");
  for (std::string_view rest = path; !rest.empty();) {
    // A relative entry could run a program from the tree being scanned.
    if (const auto folder = take_until(rest, ':'); folder.starts_with('/'))
      folders.emplace_back(folder);
  }

  std::vector<std::string> interpreters;
  std::vector<std::string> of_tools;
  for (const std::string& folder : folders) {
    if (!holds(folder, "python3")) continue;
    const std::string python = absolute_path(join_path(folder, "python3"));
    (is_for_a_tool(parent_path(parent_path(python))) ? of_tools : interpreters).push_back(python);
  }
  interpreters.insert(interpreters.end(), of_tools.begin(), of_tools.end());
  return interpreters;
}

Environment ambient() {
  for (const std::string& python : ambient_interpreters()) {
    try {
      if (auto environment = of_interpreter(python)) return *environment;
    } catch (const Error&) {
      // It could not be started; the next may do.
    }
  }
  return {};
}

}  // namespace

std::optional<std::string> enclosing_environment(const std::string& path) {
  for (std::string_view folder = path; folder.size() > 1; folder = parent_path(folder)) {
    if (is_environment(folder)) return std::string(folder);
  }
  return std::nullopt;
}

Environment find_environment(const std::vector<std::filesystem::path>& paths,
                             const std::optional<std::filesystem::path>& python) {
  if (python) return of_option(*python);
  std::optional<Environment> environment = near(paths);
  if (!environment) return ambient();
  // An environment that was copied from another machine has lost its interpreter.
  if (environment->standard_library.empty()) {
    environment->standard_library = ambient().standard_library;
  }
  return *environment;
}

}  // namespace reprlint::workspace
