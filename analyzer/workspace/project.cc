#include "analyzer/workspace/project.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "analyzer/workspace/installation.h"
#include "analyzer/workspace/layout.h"
#include "analyzer/workspace/walk.h"
#include "common/platform/process.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

// Folders in the order they were added, each once.
class SearchPath {
 public:
  void add(const std::string& folder) {
    if (!seen_.insert(folder).second) return;
    const auto real = os::real_path(folder);
    if (real && (*real == folder || seen_.insert(*real).second)) folders.emplace_back(*real);
  }

  void add(const std::vector<std::string>& several) {
    for (const std::string& folder : several) add(folder);
  }

  std::vector<std::filesystem::path> folders;

 private:
  std::unordered_set<std::string> seen_;
};

std::vector<std::filesystem::path> search_path(const Project& project, Layout& layout,
                                               const std::vector<std::string>& configured) {
  SearchPath path;
  path.add(configured);
  path.add(project.environment.standard_library);
  const std::string python_path = os::environment_variable("PYTHONPATH").value_or("");
  for (std::string_view rest = python_path; !rest.empty();) {
    path.add(std::string(take_until(rest, ':')));
  }
  // What is being scanned hides any copy of it that is installed. A folder of scripts is left out:
  // only its own files import from it.
  const std::string* previous_root = nullptr;
  std::string_view last_added;
  for (const File& file : project.files) {
    const bool is_imported = file.is_installed || file.is_package;
    if (is_imported && std::exchange(last_added, file.root) != file.root) path.add(file.root);
    if (file.is_installed || (previous_root != nullptr && *previous_root == file.root)) continue;
    previous_root = &file.root;
    if (const std::string& top = layout.place(file.root).project; !top.empty()) {
      path.add(join_path(top, "src"));
      path.add(top);
    }
  }
  path.add(project.environment.site_packages);
  path.add(project.environment.linked);
  return std::move(path.folders);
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

Project find_project(const ProjectOptions& options) {
  Project project;
  project.environment = find_environment(options.paths, options.python);
  project.python_version = project.environment.version;

  std::vector<std::string> configured;
  for (const std::filesystem::path& folder : options.search_paths) {
    if (auto real = os::real_path(folder)) {
      configured.push_back(std::move(*real));
    } else {
      project.warnings.push_back({folder, 0, "this search path does not exist"});
    }
  }

  Folders folders;
  Layout layout(folders, project.environment, configured);
  Walk walk(folders, layout, PathPatterns(options.exclude, options.exclude_base),
            options.threads != 1);
  for (const std::filesystem::path& path : options.paths) walk.add(path);
  project.files = sorted_by_path(std::move(walk.files));
  project.warnings.insert(project.warnings.end(), walk.warnings.begin(), walk.warnings.end());

  if (project.environment.standard_library.empty()) {
    project.warnings.push_back(
        {"python3", 0, "not found, so bases in the standard library are unknown; use --python"});
  }
  // A scanned site-packages that is not the environment's may have editable installs of its own.
  std::string_view previous_root;
  for (const File& file : project.files) {
    if (std::exchange(previous_root, file.root) != file.root &&
        file.root.ends_with("/site-packages")) {
      add_site_packages(project.environment, file.root);
    }
  }
  project.search_path = search_path(project, layout, configured);
  return project;
}

}  // namespace reprlint::workspace
