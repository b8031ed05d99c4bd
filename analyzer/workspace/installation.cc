#include "analyzer/workspace/installation.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string_view>

#include "common/platform/self.h"
#include "common/support/spelling.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

constexpr std::string_view kLibraryFolders[] = {"lib", "lib64"};

// 12 for "python3.12", "python3.12t" or "pypy3.12"; 0 for any other name.
int minor_version(std::string_view name) {
  int minor = 0;
  if (name.starts_with("python3.") || name.starts_with("pypy3.")) {
    std::from_chars(name.data() + name.find('.') + 1, name.data() + name.size(), minor);
  }
  return minor;
}

// The quoted strings in a line of generated code.
std::vector<std::string_view> quoted_strings(std::string_view line) {
  std::vector<std::string_view> strings;
  for (std::size_t at = 0; (at = line.find_first_of("'\"")) != std::string_view::npos;) {
    const char quote = line[at];
    line.remove_prefix(at + 1);
    strings.push_back(take_until(line, quote));
  }
  return strings;
}

std::string setting(std::string_view config, std::string_view key) {
  while (!config.empty()) {
    std::string_view line = take_until(config, '\n');
    if (trimmed(take_until(line, '=')) == key) return std::string(trimmed(line));
  }
  return {};
}

// 12 for "python312.dll" or "python312t.dll"; 0 for any other name.
int minor_version_of_dll(std::string_view name) {
  constexpr std::string_view kStart = "python3";
  int minor = 0;
  if (name.starts_with(kStart) && name.ends_with(".dll")) {
    std::from_chars(name.data() + kStart.size(), name.data() + name.size(), minor);
  }
  return minor;
}

// Fills in an environment. The layout is told from the files, not from this system: a Windows
// environment can be read from Linux.
class Reader {
 public:
  Reader(const Workspace& workspace, Environment& environment)
      : workspace_(workspace), environment_(environment) {}

  void add_site_packages(const Path& folder) {
    if (!add_folder(environment_.site_packages, folder)) return;
    for (const os::FolderEntry& entry : workspace_.list(folder).entries) {
      if (entry.name.ends_with(".pth"))
        add_links(folder, workspace_.read_small(folder / entry.name));
    }
  }

  void read_system() {
    const Path real = workspace_.real_path(environment_.python).value_or(environment_.python);
    add_standard_library(prefix_of(real), minor_version(real.name()));
    add_system_packages();
  }

  void read_virtual(const Path& prefix) {
    const std::string config = workspace_.read_small(prefix / "pyvenv.cfg");
    const std::string name =
        "python" + setting(config, "version") + setting(config, "version_info");
    const Path folder = versioned_folder(prefix, "site-packages", minor_version(name));
    const int minor = minor_version(folder.empty() ? name : folder.name());

    const Path home = setting(config, "home");
    // `home` may hold only a link to the interpreter, so where that leads is tried first.
    for (const Path& base : {prefix_of(workspace_.real_path(environment_.python).value_or(Path())),
                             Path(setting(config, "base-prefix")), home.parent(), home}) {
      if (environment_.standard_library.empty() && !base.empty()) add_standard_library(base, minor);
    }
    if (minor != 0) environment_.version.minor = minor;
    add_prefix_packages(prefix, folder.name());
    if (setting(config, "include-system-site-packages") == "true") add_system_packages();
  }

 private:
  // The `lib/python3.N` under `prefix` that holds `marker`: for this minor version, else the
  // newest.
  [[nodiscard]] Path versioned_folder(const Path& prefix, std::string_view marker,
                                      int wanted) const {
    Path best;
    for (const std::string_view lib : kLibraryFolders) {
      for (const os::FolderEntry& entry : workspace_.list(prefix / lib).entries) {
        const int minor = minor_version(entry.name);
        if (minor == 0) continue;
        Path folder = prefix / lib / entry.name;
        if (!workspace_.exists(folder / marker)) continue;
        if (minor == wanted) return folder;
        if (minor > minor_version(best.name())) best = folder;
      }
    }
    return best;
  }

  bool add_folder(std::vector<Path>& folders, const Path& path) const {
    const std::optional<Path> real = workspace_.real_path(path);
    if (!real || !workspace_.is_folder(*real) || is_one_of(*real, folders)) return false;
    folders.push_back(*real);
    return true;
  }

  // Reads `MAPPING = {name: path}`, from setuptools, and `F.map_module(name, path)`, from
  // editables.
  void add_redirects(std::string_view hook) {
    while (!hook.empty()) {
      const std::string_view line = take_until(hook, '\n');
      if (!line.starts_with("MAPPING") && !line.starts_with("F.map_module(")) continue;
      const auto strings = quoted_strings(line);
      for (std::size_t i = 0; i + 1 < strings.size(); i += 2) {
        std::string text(strings[i + 1]);
        if (text.ends_with(".py")) text.resize(text.size() - 3);
        for (std::size_t at = 0; (at = text.find(R"(\\)", at)) != std::string::npos;) {
          text.erase(at++, 1);  // it is a Python literal
        }
        Path path = text;
        if (path.name() == "__init__") path = path.parent();
        if (const auto folder = workspace_.real_path(path.parent())) {
          environment_.redirects.emplace(strings[i], *folder / path.name());
        }
      }
    }
  }

  void add_links(const Path& folder, std::string_view pth) {
    constexpr std::string_view kImport = "import ";
    while (!pth.empty()) {
      const std::string_view line = trimmed(take_until(pth, '\n'));
      if (line.starts_with(kImport)) {
        const std::string hook = fmt::format("{}.py", word_at(line, kImport.size()));
        add_redirects(workspace_.read_small(folder / hook));
      } else if (!line.empty() && line[0] != '#') {
        add_folder(environment_.linked, folder / line);
      }
    }
  }

  void add_standard_library(const Path& prefix, int minor) {
    const Path folder = versioned_folder(prefix, "os.py", minor);
    if (folder.empty()) return add_windows_library(prefix);
    environment_.version.minor = minor_version(folder.name());
    add_folder(environment_.standard_library, folder);
    add_folder(environment_.standard_library, folder / "lib-dynload");
  }

  void add_windows_library(const Path& prefix) {
    if (!workspace_.is_file(prefix / "Lib/os.py")) return;
    for (const os::FolderEntry& entry : workspace_.list(prefix).entries) {
      if (const int minor = minor_version_of_dll(entry.name)) environment_.version.minor = minor;
    }
    add_folder(environment_.standard_library, prefix / "Lib");
    add_folder(environment_.standard_library, prefix / "DLLs");
  }

  void add_prefix_packages(const Path& prefix, std::string_view version_name) {
    if (version_name.empty()) add_site_packages(prefix / "Lib/site-packages");
    for (const std::string_view lib : kLibraryFolders) {
      add_site_packages(prefix / lib / version_name / "site-packages");
    }
  }

  // Those of an interpreter outside a virtual environment, with the user's own and Debian's.
  void add_system_packages() {
    if (environment_.standard_library.empty()) return;
    const Path library = environment_.standard_library[0];
    const bool has_user_site = !os::environment_variable("PYTHONNOUSERSITE");
    if (minor_version(library.name()) == 0) {  // Windows's `Lib`
      if (const auto data = os::environment_variable("APPDATA"); data && has_user_site) {
        add_site_packages(
            fmt::format("{}/Python/Python3{}/site-packages", *data, environment_.version.minor));
      }
      return add_site_packages(library / "site-packages");
    }
    const Path prefix = library.parent().parent();
    if (const std::optional<Path> home = os::home_folder(); home && has_user_site) {
      add_prefix_packages(*home / ".local", library.name());
    }
    add_site_packages(prefix / "local/lib" / library.name() / "dist-packages");
    add_site_packages(prefix / "lib/python3/dist-packages");
    add_prefix_packages(prefix, library.name());
  }

  const Workspace& workspace_;
  Environment& environment_;
};

}  // namespace

Path prefix_of(const Path& python) {
  const Path folder = python.parent();
  const bool is_at_top = comparable(python.name()).ends_with(".exe") &&
                         !equal_ignoring_case(folder.name(), "Scripts") && folder.name() != "bin";
  return is_at_top ? folder : folder.parent();
}

std::optional<Path> interpreter_in(const Workspace& workspace, const Path& prefix) {
  for (const char* name : {"bin/python3", "bin/python", "Scripts/python.exe", "python.exe"}) {
    if (workspace.is_file(prefix / name)) return prefix / name;
  }
  return std::nullopt;
}

void add_site_packages(const Workspace& workspace, const Path& folder, Environment& environment) {
  Reader(workspace, environment).add_site_packages(folder);
}

Environment read_interpreter(const Workspace& workspace, const Path& python) {
  Environment environment{.python = python};
  Reader reader(workspace, environment);
  if (workspace.is_file(prefix_of(python) / "pyvenv.cfg")) {
    reader.read_virtual(prefix_of(python));
  } else {
    reader.read_system();
  }
  return environment;
}

Environment read_prefix(const Workspace& workspace, const Path& prefix) {
  return read_interpreter(workspace,
                          interpreter_in(workspace, prefix).value_or(prefix / "bin/python"));
}

}  // namespace reprlint::workspace
