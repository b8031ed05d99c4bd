// Works out the names that files are imported by, from the folders around them alone, so that a
// name does not depend on which path a scan was given.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analyzer/workspace/environment.h"
#include "analyzer/workspace/file.h"
#include "analyzer/workspace/folders.h"
#include "common/support/hash.h"

namespace reprlint::workspace {

// What a folder is to the import system.
struct Place {
  Path root;            // the real path of the folder that its modules are imported from
  std::string package;  // dotted; empty if it is that folder itself
  Path project;         // the nearest folder with a pyproject.toml or the like, if any
  bool is_installed = false;
  bool holds_packages = false;  // a subfolder is a package even with no __init__.py
};

// Folders are given as absolute paths. Not thread-safe.
class Layout {
 public:
  // Every subfolder of one of `search_paths` is a package.
  Layout(const Folders& folders, const Environment& environment, std::vector<Path> search_paths);

  const Place& place(const Path& folder);

  // Fills in all but the file's two paths.
  File describe(const Path& folder, std::string_view file_name);

 private:
  Place locate(const Path& folder);
  Place locate_in_project(const Path& folder, const Place& parent);

  const Folders& folders_;
  const Environment& environment_;
  std::vector<Path> search_paths_;
  std::map<Path, std::string> redirected_names_;
  TextMap<std::string, Place> places_;
};

// Sets `module`, `short_path` and `is_package` for a file in a dotted package, which may be empty.
void name_file(File& file, std::string_view package, std::string_view file_name);

}  // namespace reprlint::workspace
