#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "analyzer/server/checker.h"
#include "common/platform/path.h"

namespace reprlint::server {

// A file that is open in the editor.
struct Document {
  Path path;
  Path real_path;
  bool is_python = false;  // any other, such as a configuration, is only read by the scans
  std::int64_t version = 0;
  std::string text;

  bool is_stale = false;  // something has changed since the last scan
  Checked checked;
  bool has_fixes = false;  // the findings have been given theirs
  std::string failure;     // why the last scan could not run
  std::string published;   // the last message about it, so that none is sent twice
};

using Documents = std::map<std::string, Document>;  // by URI, as the editor spells it

}  // namespace reprlint::server
