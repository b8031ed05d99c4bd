#include "analyzer/launch/own_runtime.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "analyzer/workspace/workspace.h"
#include "common/platform/self.h"
#include "common/support/json.h"
#include "common/support/spelling.h"

namespace reprlint::launch {
namespace {

// On Windows, uv and pipx put a copy of the executable on PATH, which does not lead back as a link
// would. Each keeps its environments in a folder beneath a variable's.
constexpr std::pair<const char*, const char*> kToolHomes[] = {{"UV_TOOL_DIR", "."},
                                                              {"APPDATA", "uv/tools"},
                                                              {"PIPX_HOME", "venvs"},
                                                              {"USERPROFILE", "pipx/venvs"},
                                                              {"LOCALAPPDATA", "pipx/pipx/venvs"},
                                                              {"USERPROFILE", ".local/pipx/venvs"}};

std::optional<Path> site_packages_under(const workspace::Workspace& workspace, const Path& prefix) {
  // The first is for `pip install --target`, and the second for `--user` on Windows.
  std::vector<Path> sites = {prefix, prefix / "site-packages", prefix / "Lib/site-packages"};
  for (const char* lib : {"lib", "lib64"}) {
    for (const os::FolderEntry& entry : workspace.list(prefix / lib).entries) {
      if (!entry.name.starts_with("python")) continue;
      sites.push_back(prefix / lib / entry.name / "site-packages");
      sites.push_back(prefix / lib / entry.name / "dist-packages");
    }
  }
  for (const Path& site : sites) {
    if (workspace.is_file(site / "reprlint/_native.pyi")) return site;
  }
  return std::nullopt;
}

// From where pip or uv says that it came (PEP 610). Empty if it came from an index.
std::string from_origin(std::string_view direct_url, std::string_view pinned) {
  const auto origin = try_to_parse_json(direct_url);
  try {
    const std::string url = origin.at("url");
    if (origin.contains("vcs_info")) {
      const std::string system = origin["vcs_info"].at("vcs");
      const std::string commit = origin["vcs_info"].at("commit_id");
      return shell_quoted(fmt::format("{}+{}@{}", system, url, commit));
    }
    if (!url.ends_with(".whl")) return shell_quoted(url);
    // A wheel is for one Python, and the others' are likely to lie beside it.
    return fmt::format("--find-links {} {}", shell_quoted(url.substr(0, url.rfind('/'))), pinned);
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

}  // namespace

std::optional<Path> own_site_packages() {
  const workspace::Workspace workspace;
  const Path executable = os::own_executable();
  if (auto site = site_packages_under(workspace, executable.parent().parent())) return site;
  if (!kIsWindows) return std::nullopt;
  for (const auto& [variable, folder] : kToolHomes) {
    const std::optional<std::string> home = os::environment_variable(variable);
    if (!home) continue;
    const Path prefix = os::absolute(Path(*home) / folder / "reprlint");
    const Path original = prefix / "Scripts/reprlint.exe";
    if (workspace.is_file(original) && workspace.read(original) == workspace.read(executable)) {
      return site_packages_under(workspace, prefix);
    }
  }
  return std::nullopt;
}

std::string requirement_for(const Path& site_packages) {
  constexpr std::string_view kStart = "reprlint-";
  constexpr std::string_view kEnd = ".dist-info";
  const workspace::Workspace workspace;
  for (const os::FolderEntry& entry : workspace.list(site_packages).entries) {
    const std::string& name = entry.name;
    if (!name.starts_with(kStart) || !name.ends_with(kEnd)) continue;
    std::string pinned =
        "reprlint==" + name.substr(kStart.size(), name.size() - kStart.size() - kEnd.size());
    const std::string direct =
        from_origin(workspace.read_small(site_packages / name / "direct_url.json"), pinned);
    return direct.empty() ? pinned : direct;
  }
  return "reprlint";
}

}  // namespace reprlint::launch
