#include "analyzer/workspace/layout.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "analyzer/workspace/roots.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

bool is_site_packages(std::string_view name, const Listing& listing) {
  if (name == "site-packages" || name == "dist-packages") return true;
  // What `pip install --target` leaves.
  return !listing.is_package() && !is_project(listing) &&
         std::ranges::any_of(listing.entries,
                             [](const auto& entry) { return entry.name.ends_with(".dist-info"); });
}

bool is_standard_library(std::string_view name, const Listing& listing) {
  return (name.starts_with("python3") || name == "Lib") && listing.has("os.py");
}

Place inside(const Place& parent, std::string_view name) {
  Place place = parent;
  if (!place.package.empty()) place.package += '.';
  place.package += name;
  place.holds_packages = true;
  return place;
}

}  // namespace

void name_file(File& file, std::string_view package, std::string_view file_name) {
  const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
  file.is_package = stem == "__init__" && !package.empty();
  file.module = package;
  if (!file.is_package) {
    if (!package.empty()) file.module += '.';
    file.module += stem;
  }
  std::string folder(package);
  std::ranges::replace(folder, '.', '/');
  file.short_path = Path(folder) / file_name;
}

Layout::Layout(const Folders& folders, const Environment& environment,
               std::vector<Path> search_paths)
    : folders_(folders), environment_(environment), search_paths_(std::move(search_paths)) {
  for (const auto& [name, path] : environment.redirects) redirected_names_.emplace(path, name);
}

const Place& Layout::place(const Path& folder) {
  if (const auto found = places_.find(folder.string()); found != places_.end())
    return found->second;
  Place located = locate(folder);
  return places_.emplace(folder.string(), std::move(located)).first->second;
}

File Layout::describe(const Path& folder, std::string_view file_name) {
  const Place& where = place(folder);
  File file{.is_installed = where.is_installed, .root = where.root};
  name_file(file, where.package, file_name);
  return file;
}

Place Layout::locate(const Path& folder) {
  if (folder.is_root()) return {.root = folder};
  const std::string_view name = folder.name();
  const Place& parent = place(folder.parent());
  const Listing& listing = folders_.list(folder);
  const auto as_root = [&](bool holds_packages) {
    return Place{.root = folders_.workspace().real_path(folder).value_or(folder),
                 .is_installed = true,
                 .holds_packages = holds_packages};
  };

  const bool is_importable =
      is_identifier(name) || (listing.is_package() && name.find('.') == std::string_view::npos);
  if (parent.is_installed && parent.holds_packages && is_importable) return inside(parent, name);
  if (is_site_packages(name, listing) || is_standard_library(name, listing)) return as_root(true);
  if (parent.is_installed) return as_root(false);
  return locate_in_project(folder, parent);
}

Place Layout::locate_in_project(const Path& folder, const Place& parent) {
  const std::string_view name = folder.name();
  const Listing& listing = folders_.list(folder);
  Place root{.root = folders_.workspace().real_path(folder).value_or(folder),
             .project = parent.project};

  if (const auto found = redirected_names_.find(root.root); found != redirected_names_.end()) {
    return inside({.root = root.root.parent(), .project = parent.project}, found->second);
  }
  if (is_one_of(root.root, search_paths_)) {
    root.holds_packages = true;
    return root;
  }
  if (listing.is_package()) {
    // A checkout named "my-project" cannot be imported, whatever it holds.
    const bool is_importable = is_identifier(name) || !parent.package.empty();
    if (is_importable) return inside(parent, name);
  }
  if (is_project(listing)) {
    root.project = root.root;
    return root;
  }

  const bool is_source_folder =
      name == "src" && parent.root == parent.project && parent.package.empty();
  if (is_source_folder || is_one_of(root.root, environment_.linked)) {
    root.holds_packages = true;
    return root;
  }
  if (is_identifier(name) && parent.holds_packages) return inside(parent, name);
  return root;
}

}  // namespace reprlint::workspace
