#pragma once

#include <string>

#include "common/platform/path.h"

namespace reprlint::workspace {

// A Python source file and the name it is imported by.
struct File {
  std::string path;        // as reports show it: the user's PATH joined with the rest
  std::string module;      // "pkg.mod"; "pkg" for pkg/__init__.py
  std::string short_path;  // "pkg/mod.py": relative to the folder it is imported from
  bool is_package = false;
  bool is_installed = false;  // in site-packages or the standard library
  Path real_path;             // absolute and free of symbolic links: the file's identity
  Path root;                  // the real path of the folder it is imported from
};

// Something that a scan could not read or finish. It is reported, and the scan goes on.
struct Warning {
  std::string file;
  int line = 0;  // 0 when it concerns the whole file
  std::string reason;
  int cell = 0;             // in a notebook
  bool is_skipped = false;  // none of the file was read, and it is no installed one
};

}  // namespace reprlint::workspace
