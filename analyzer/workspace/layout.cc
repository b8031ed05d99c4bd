#include "analyzer/workspace/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "common/platform/process.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

// How much is read to learn whether a folder with no __init__.py is imported as a package.
constexpr std::size_t kSampledFolders = 12;
constexpr std::size_t kSampledFiles = 12;
constexpr std::size_t kSampledBytes = 4096;

bool is_project(const Listing& listing) {
  constexpr std::string_view kMarkers[] = {"pyproject.toml", "setup.py", "setup.cfg",
                                           "reprlint.toml",  ".git",     ".hg"};
  return std::ranges::any_of(kMarkers, [&](auto marker) { return listing.has(marker); });
}

bool is_site_packages(std::string_view name, const Listing& listing) {
  if (name == "site-packages" || name == "dist-packages") return true;
  // What `pip install --target` leaves.
  return !listing.is_package() && !is_project(listing) &&
         std::ranges::any_of(listing.entries,
                             [](const auto& entry) { return entry.name.ends_with(".dist-info"); });
}

bool is_standard_library(std::string_view name, const Listing& listing) {
  return name.starts_with("python3") && listing.has("os.py");
}

// Appends "a.b" for `import a.b` and `from a import b`, and ".a.b" for `from .a import b`.
void collect_imports(std::string_view text, std::vector<std::string>& names) {
  while (!text.empty()) {
    std::string_view line = trimmed(take_until(text, '\n'));
    const std::string_view keyword = take_until(line, ' ');
    if (keyword != "import" && keyword != "from") continue;
    std::string name(take_until(line, ' '));
    if (keyword == "from") {
      if (take_until(line, ' ') != "import") continue;
      if (!name.ends_with('.')) name += '.';
      name += word_at(line, 0);
    }
    names.push_back(std::move(name));
  }
}

bool has_module(const Listing& listing, std::string_view name) {
  return listing.has(fmt::format("{}.py", name)) || listing.has(name, os::FileType::kFolder);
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
  file.short_path = join_path(folder, file_name);
}

Layout::Layout(Folders& folders, const Environment& environment,
               std::vector<std::string> search_paths)
    : folders_(folders), environment_(environment), search_paths_(std::move(search_paths)) {
  for (const auto& [name, path] : environment.redirects) redirected_names_.emplace(path, name);
}

const Place& Layout::place(const std::string& folder) {
  if (const auto found = places_.find(folder); found != places_.end()) return found->second;
  Place located = locate(folder);
  return places_.emplace(folder, std::move(located)).first->second;
}

File Layout::describe(const std::string& folder, std::string_view file_name) {
  const Place& where = place(folder);
  File file{.is_installed = where.is_installed, .root = where.root};
  name_file(file, where.package, file_name);
  return file;
}

Place Layout::locate(const std::string& folder) {
  if (folder.size() <= 1) return {.root = folder};
  const std::string_view name = base_name(folder);
  const Place& parent = place(std::string(parent_path(folder)));
  const Listing& listing = folders_.list(folder);
  const auto as_root = [&](bool holds_packages) {
    return Place{.root = os::real_path(folder).value_or(folder),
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

Place Layout::locate_in_project(const std::string& folder, const Place& parent) {
  const std::string_view name = base_name(folder);
  const Listing& listing = folders_.list(folder);
  Place root{.root = os::real_path(folder).value_or(folder), .project = parent.project};

  if (const auto found = redirected_names_.find(root.root); found != redirected_names_.end()) {
    return inside({.root = std::string(parent_path(root.root)), .project = parent.project},
                  found->second);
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

  const bool is_source_folder = name == "src" && parent.root == parent.project &&
                                parent.package.empty() && !is_imported_as_package(folder);
  if (is_source_folder || is_one_of(root.root, environment_.linked)) {
    root.holds_packages = true;
    return root;
  }
  if (is_identifier(name) && (parent.holds_packages || is_imported_as_package(folder))) {
    return inside(parent, name);
  }
  return root;
}

// A namespace package and a folder of scripts look alike; only the imports in and around them tell.
bool Layout::is_imported_as_package(const std::string& folder) {
  const std::string parent(parent_path(folder));
  const std::string home = os::environment_variable("HOME").value_or("");
  const std::string_view name = base_name(folder);
  const Listing& listing = folders_.list(folder);
  if (parent.size() <= 1 || is_within(home, folder)) return false;

  const auto imports_from = [&](const std::string& importer, std::string_view prefix) {
    return std::ranges::any_of(sample_imports(importer), [&](std::string_view imported) {
      return imported.starts_with(prefix) && has_module(listing, word_at(imported, prefix.size()));
    });
  };
  if (imports_from(folder, ".")) return true;
  // In a checkout `app` that holds the package `app`, that name means the inner one.
  if (has_module(listing, name)) return false;

  const std::string prefix = fmt::format("{}.", name);
  std::vector<std::string> nearby = {folder};
  for (std::size_t i = 0; i < nearby.size(); ++i) {
    if (imports_from(nearby[i], prefix)) return true;
    for (const os::FolderEntry& entry : folders_.list(nearby[i]).entries) {
      const bool may_be_package = entry.type == os::FileType::kFolder && !entry.is_link &&
                                  is_identifier(entry.name) && entry.name != "__pycache__";
      if (may_be_package && nearby.size() < kSampledFolders) {
        nearby.push_back(join_path(nearby[i], entry.name));
      }
    }
  }
  return imports_from(parent, prefix);
}

const std::vector<std::string>& Layout::sample_imports(const std::string& folder) {
  const auto [found, is_new] = imports_.try_emplace(folder);
  if (!is_new) return found->second;
  std::string text;
  std::size_t files = 0;
  for (const os::FolderEntry& entry : folders_.list(folder).entries) {
    if (entry.type != os::FileType::kFile || !entry.name.ends_with(".py")) continue;
    if (!os::read_file(join_path(folder, entry.name), kSampledBytes, text)) {
      std::ranges::replace(text, '\r', '\n');
      collect_imports(text, found->second);
    }
    if (++files == kSampledFiles) break;
  }
  return found->second;
}

}  // namespace reprlint::workspace
