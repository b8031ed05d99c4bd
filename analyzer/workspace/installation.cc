#include "analyzer/workspace/installation.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string_view>

#include "analyzer/workspace/folders.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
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

// The `lib/python3.N` under `prefix` that holds `marker`: for this minor version, else the newest.
std::string versioned_folder(const std::string& prefix, std::string_view marker, int wanted) {
  std::string best;
  for (const std::string_view lib : kLibraryFolders) {
    const std::string parent = join_path(prefix, lib);
    for (const os::FolderEntry& entry : Listing::of(parent).entries) {
      const int minor = minor_version(entry.name);
      if (minor == 0) continue;
      std::string folder = join_path(parent, entry.name);
      if (os::file_type(join_path(folder, marker)) == os::FileType::kMissing) continue;
      if (minor == wanted) return folder;
      if (minor > minor_version(base_name(best))) best = folder;
    }
  }
  return best;
}

std::string prefix_of(std::string_view python) {
  return std::string(parent_path(parent_path(python)));
}

bool add_folder(std::vector<std::string>& folders, const std::string& path) {
  const auto real = os::real_path(path);
  if (!real || os::file_type(*real) != os::FileType::kFolder || is_one_of(*real, folders)) {
    return false;
  }
  folders.push_back(*real);
  return true;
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

// Reads `MAPPING = {name: path}`, from setuptools, and `F.map_module(name, path)`, from editables.
void add_redirects(Environment& environment, std::string_view hook) {
  while (!hook.empty()) {
    const std::string_view line = take_until(hook, '\n');
    if (!line.starts_with("MAPPING") && !line.starts_with("F.map_module(")) continue;
    const auto strings = quoted_strings(line);
    for (std::size_t i = 0; i + 1 < strings.size(); i += 2) {
      std::string_view path = strings[i + 1];
      if (path.ends_with("/__init__.py")) path = parent_path(path);
      if (path.ends_with(".py")) path.remove_suffix(3);
      if (const auto folder = os::real_path(std::string(parent_path(path)))) {
        environment.redirects.emplace(strings[i], join_path(*folder, base_name(path)));
      }
    }
  }
}

void add_links(Environment& environment, const std::string& folder, std::string_view pth) {
  constexpr std::string_view kImport = "import ";
  while (!pth.empty()) {
    const std::string_view line = trimmed(take_until(pth, '\n'));
    if (line.starts_with(kImport)) {
      const std::string hook = fmt::format("{}/{}.py", folder, word_at(line, kImport.size()));
      add_redirects(environment, read_small_file(hook));
    } else if (!line.empty() && line[0] != '#') {
      add_folder(environment.linked, line[0] == '/' ? std::string(line) : join_path(folder, line));
    }
  }
}

void add_standard_library(Environment& environment, const std::string& prefix, int minor) {
  const std::string folder = versioned_folder(prefix, "os.py", minor);
  if (folder.empty()) return;
  environment.version.minor = minor_version(base_name(folder));
  add_folder(environment.standard_library, folder);
  add_folder(environment.standard_library, join_path(folder, "lib-dynload"));
}

void add_prefix_packages(Environment& environment, const std::string& prefix,
                         std::string_view version_name) {
  for (const std::string_view lib : kLibraryFolders) {
    add_site_packages(environment,
                      fmt::format("{}/{}/{}/site-packages", prefix, lib, version_name));
  }
}

// Those of an interpreter outside a virtual environment, with the user's own and Debian's.
void add_system_packages(Environment& environment) {
  if (environment.standard_library.empty()) return;
  const std::string prefix = prefix_of(environment.standard_library[0]);
  const std::string name(base_name(environment.standard_library[0]));
  const auto home = os::environment_variable("HOME");
  if (home && !os::environment_variable("PYTHONNOUSERSITE")) {
    add_prefix_packages(environment, *home + "/.local", name);
  }
  add_site_packages(environment, fmt::format("{}/local/lib/{}/dist-packages", prefix, name));
  add_site_packages(environment, prefix + "/lib/python3/dist-packages");
  add_prefix_packages(environment, prefix, name);
}

std::string setting(std::string_view config, std::string_view key) {
  while (!config.empty()) {
    std::string_view line = take_until(config, '\n');
    if (trimmed(take_until(line, '=')) == key) return std::string(trimmed(line));
  }
  return {};
}

bool is_virtual(const std::string& prefix) {
  return os::file_type(join_path(prefix, "pyvenv.cfg")) == os::FileType::kFile;
}

Environment read_virtual(const std::string& prefix, const std::string& python) {
  Environment environment{.python = python};
  const std::string config = read_small_file(join_path(prefix, "pyvenv.cfg"));
  const std::string version = setting(config, "version") + setting(config, "version_info");
  const std::string folder =
      versioned_folder(prefix, "site-packages", minor_version("python" + version));
  const int minor = minor_version(folder.empty() ? "python" + version : base_name(folder));

  // `home` may hold only a link to the interpreter, so where that leads is tried first.
  for (const std::string& base :
       {prefix_of(os::real_path(python).value_or("")), setting(config, "base-prefix"),
        std::string(parent_path(setting(config, "home")))}) {
    if (environment.standard_library.empty() && !base.empty()) {
      add_standard_library(environment, base, minor);
    }
  }
  if (minor != 0) environment.version.minor = minor;
  add_prefix_packages(environment, prefix, base_name(folder));
  if (setting(config, "include-system-site-packages") == "true") add_system_packages(environment);
  return environment;
}

}  // namespace

void add_site_packages(Environment& environment, const std::string& folder) {
  if (!add_folder(environment.site_packages, folder)) return;
  for (const os::FolderEntry& entry : Listing::of(folder).entries) {
    if (!entry.name.ends_with(".pth")) continue;
    add_links(environment, folder, read_small_file(join_path(folder, entry.name)));
  }
}

Environment read_interpreter(const std::string& python) {
  if (is_virtual(prefix_of(python))) return read_virtual(prefix_of(python), python);
  Environment environment{.python = python};
  const std::string real = os::real_path(python).value_or(python);
  add_standard_library(environment, prefix_of(real), minor_version(base_name(real)));
  add_system_packages(environment);
  return environment;
}

Environment read_prefix(const std::string& prefix) {
  const std::string python3 = join_path(prefix, "bin/python3");
  const bool has_python3 = os::file_type(python3) == os::FileType::kFile;
  return read_interpreter(has_python3 ? python3 : join_path(prefix, "bin/python"));
}

}  // namespace reprlint::workspace
