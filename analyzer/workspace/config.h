// Settings from reprlint.toml, or from [tool.reprlint] in pyproject.toml.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analyzer/catalog/addition.h"
#include "analyzer/workspace/workspace.h"

namespace reprlint::workspace {

// Rule codes, prefixes or names, from the flags or from a configuration file.
struct RuleChoice {
  std::optional<std::vector<std::string>> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
};

struct PerFileIgnore {
  std::string pattern;
  std::vector<std::string> rules;
};

struct Config {
  Path file;  // absolute; empty when there is none
  RuleChoice rules;
  std::vector<std::string> exclude;
  std::vector<PerFileIgnore> per_file_ignores;
  std::vector<Path> search_paths;  // absolute
  std::vector<catalog::Addition> catalog;
  std::string fail_on;           // a severity's name, or empty
  std::optional<Path> baseline;  // absolute

  // Each word that stands for rules, and its line. A later stage knows whether there are such
  // rules.
  std::vector<std::pair<std::string, int>> selectors;

  // The folder that patterns are relative to.
  Path base() const { return file.parent(); }
};

// Throws Error, naming the file and line, if it cannot be read or holds an unknown key.
Config read_config(const Workspace& workspace, const Path& file);

// The nearest configuration at or above the folder that holds all of `paths`, or failing that the
// current folder. The defaults if there is none. Throws like read_config().
Config find_config(const Workspace& workspace, std::span<const Path> paths);

}  // namespace reprlint::workspace
