// Works out the names that files are imported by, from the folders around them alone, so that a
// name does not depend on which path a scan was given.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "analyzer/workspace/environment.h"
#include "analyzer/workspace/file.h"
#include "analyzer/workspace/folders.h"

namespace reprlint::workspace {

// What a folder is to the import system.
struct Place {
  std::string root;     // the real path of the folder that its modules are imported from
  std::string package;  // dotted; empty if it is that folder itself
  std::string project;  // the nearest folder with a pyproject.toml or the like, if any
  bool is_installed = false;
  bool holds_packages = false;  // a subfolder is a package even with no __init__.py
};

// Folders are given as absolute paths. Not thread-safe.
class Layout {
 public:
  // Every subfolder of one of `search_paths` is a package.
  Layout(Folders& folders, const Environment& environment, std::vector<std::string> search_paths);

  const Place& place(const std::string& folder);

  // Fills in all but the file's two paths.
  File describe(const std::string& folder, std::string_view file_name);

 private:
  Place locate(const std::string& folder);
  Place locate_in_project(const std::string& folder, const Place& parent);
  bool is_imported_as_package(const std::string& folder);
  const std::vector<std::string>& sample_imports(const std::string& folder);

  Folders& folders_;
  const Environment& environment_;
  std::vector<std::string> search_paths_;
  std::map<std::string, std::string> redirected_names_;  // by path
  TextMap<std::string, Place> places_;
  std::unordered_map<std::string, std::vector<std::string>> imports_;
};

// Sets `module`, `short_path` and `is_package` for a file in a dotted package, which may be empty.
void name_file(File& file, std::string_view package, std::string_view file_name);

}  // namespace reprlint::workspace
