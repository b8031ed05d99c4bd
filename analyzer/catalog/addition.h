#pragma once

#include <string>

namespace reprlint::catalog {

// Catalog entries inside a user's TOML file.
struct Addition {
  std::string file;   // for error messages
  std::string text;   // the whole file as UTF-8, so that errors carry its line numbers
  std::string table;  // the dotted path of the table that holds them: "tool.reprlint.catalog"
};

}  // namespace reprlint::catalog
