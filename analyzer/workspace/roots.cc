#include "analyzer/workspace/roots.h"

#include <algorithm>
#include <span>

#include "common/platform/self.h"

namespace reprlint::workspace {
namespace {

using Markers = std::span<const std::string_view>;

constexpr std::string_view kProjectMarkers[] = {"pyproject.toml", "setup.py", "setup.cfg",
                                                "reprlint.toml",  ".git",     ".hg"};
constexpr std::string_view kRepositoryMarkers[] = {".git"};
constexpr std::string_view kEnvironmentMarkers[] = {"pyvenv.cfg", "conda-meta"};

bool holds_any(const Workspace& workspace, const Path& folder, Markers markers) {
  return std::ranges::any_of(markers, [&](auto name) { return workspace.exists(folder / name); });
}

std::optional<Path> nearest_with(const Workspace& workspace, const Path& start, Markers markers) {
  for (const Path& folder : os::absolute(start).upward()) {
    if (holds_any(workspace, folder, markers)) return folder;
  }
  return std::nullopt;
}

}  // namespace

bool is_project(const Listing& listing) {
  return std::ranges::any_of(kProjectMarkers, [&](auto name) { return listing.has(name); });
}

std::optional<Path> project_root(const Workspace& workspace, const Path& start) {
  return nearest_with(workspace, start, kProjectMarkers);
}

std::optional<Path> repository_root(const Workspace& workspace, const Path& start) {
  return nearest_with(workspace, start, kRepositoryMarkers);
}

std::optional<Path> enclosing_environment(const Workspace& workspace, const Path& start) {
  return nearest_with(workspace, start, kEnvironmentMarkers);
}

bool is_environment(const Workspace& workspace, const Path& folder) {
  return holds_any(workspace, folder, kEnvironmentMarkers);
}

std::vector<Path> lists_in_effect(const Workspace& workspace) {
  if (os::environment_variable("REPRLINT_EXCLUDE"))
    return os::paths_in_variable("REPRLINT_EXCLUDE");
  for (const Path& folder : os::current_folder().upward()) {
    if (workspace.is_file(folder / kDefaultList)) return {folder / kDefaultList};
  }
  return {};
}

}  // namespace reprlint::workspace
