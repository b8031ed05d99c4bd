#include "analyzer/workspace/project.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analyzer/workspace/installation.h"
#include "analyzer/workspace/layout.h"
#include "analyzer/workspace/walk.h"
#include "common/platform/self.h"

namespace reprlint::workspace {
namespace {

std::vector<Path> search_path(const Project& project, Layout& layout,
                              const std::vector<Path>& configured) {
  std::vector<Path> folders;
  std::set<Path> seen;
  const auto add = [&](const std::vector<Path>& several) {
    for (const Path& folder : several) {
      if (!seen.insert(folder).second) continue;
      const auto real = project.workspace.real_path(folder);
      if (real && (*real == folder || seen.insert(*real).second)) folders.push_back(*real);
    }
  };
  add(configured);
  add(project.environment.standard_library);
  add(os::paths_in_variable("PYTHONPATH"));
  // What is being scanned hides any copy of it that is installed. A folder of scripts is left out:
  // only its own files import from it.
  const File* previous = nullptr;
  for (const File& file : project.files) {
    const bool has_new_root = previous == nullptr || previous->root != file.root;
    previous = &file;
    if (file.is_installed ? has_new_root : file.is_package) add({file.root});
    if (file.is_installed || !has_new_root) continue;
    if (const Path& top = layout.place(file.root).project; !top.empty()) add({top / "src", top});
  }
  add(project.environment.site_packages);
  add(project.environment.linked);
  return folders;
}

// A file is too large to be moved about, and a merge makes use of the order that the walk left.
std::vector<File> sorted_by_path(std::vector<File> files) {
  std::vector<File*> order;
  order.reserve(files.size());
  for (File& file : files) order.push_back(&file);
  std::ranges::stable_sort(order, {}, &File::path);
  std::vector<File> sorted;
  sorted.reserve(files.size());
  for (File* file : order) sorted.push_back(std::move(*file));
  return sorted;
}

}  // namespace

Project find_project(const Workspace& workspace, const ProjectOptions& options) {
  Project project{.workspace = workspace};
  project.environment = find_environment(workspace, options.paths, options.python);
  project.python_version = project.environment.version;

  std::vector<Path> configured;
  for (const Path& folder : options.search_paths) {
    if (auto real = workspace.real_path(folder)) {
      configured.push_back(std::move(*real));
    } else {
      project.warnings.push_back({folder, 0, "this search path does not exist"});
    }
  }

  const Folders folders(workspace);
  Layout layout(folders, project.environment, configured);
  Walk walk(folders, layout, options.exclude, options.threads);
  for (const Path& path : options.paths) walk.add(path);
  project.files = sorted_by_path(std::move(walk.files));
  project.warnings.insert(project.warnings.end(), walk.warnings.begin(), walk.warnings.end());

  if (project.environment.standard_library.empty()) {
    project.warnings.push_back(
        {"python3", 0, "not found, so bases in the standard library are unknown; use --python"});
  }
  // A scanned site-packages that is not the environment's may have editable installs of its own.
  const Path* previous_root = nullptr;
  for (const File& file : project.files) {
    const bool is_new = previous_root == nullptr || *previous_root != file.root;
    previous_root = &file.root;
    if (is_new && file.root.name() == "site-packages") {
      add_site_packages(workspace, file.root, project.environment);
    }
  }
  project.search_path = search_path(project, layout, configured);
  return project;
}

}  // namespace reprlint::workspace
