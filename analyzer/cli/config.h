// Settings from reprlint.toml, or from [tool.reprlint] in pyproject.toml.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analyzer/catalog/addition.h"
#include "analyzer/cli/options.h"

namespace reprlint::cli {

struct PerFileIgnore {
  std::string pattern;
  std::vector<std::string> rules;
};

struct Config {
  std::filesystem::path file;  // absolute; empty when there is none
  RuleChoice rules;
  std::vector<std::string> exclude;
  std::vector<PerFileIgnore> per_file_ignores;
  std::vector<std::filesystem::path> search_paths;  // absolute
  std::vector<catalog::Addition> catalog;

  // The folder that patterns are relative to.
  std::filesystem::path base() const { return file.parent_path(); }
};

// Throws Error, naming the file and line, if it cannot be read or holds anything unknown.
Config read_config(const std::filesystem::path& file);

// The nearest configuration at or above the folder that holds all of `paths`, or failing that the
// current folder. The defaults if there is none. Throws like read_config().
Config find_config(std::span<const std::filesystem::path> paths);

}  // namespace reprlint::cli
