#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/platform/path.h"

namespace reprlint::workspace {

// Patterns with the syntax and meaning of the lines of a .gitignore file in the folder `base`. A
// pattern without a slash applies outside that folder too. Thread-safe.
class PathPatterns {
 public:
  // A malformed pattern matches nothing, as in git.
  PathPatterns(const std::vector<std::string>& patterns, const Path& base);

  // For a setting or a flag, which may also have spaces around it, or start with "./".
  static PathPatterns typed(std::vector<std::string> patterns, const Path& base);

  // Whether the file, or a folder between it and `base`, is matched.
  [[nodiscard]] bool matches(const Path& file) const;

  // What the last pattern to match this absolute path itself says: false if it starts with `!`.
  [[nodiscard]] std::optional<bool> verdict(const Path& path, bool is_folder) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;  // null when there is no pattern
  Path base_;
};

}  // namespace reprlint::workspace
