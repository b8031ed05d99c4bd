// Findings that the user has silenced, with a comment or with `per-file-ignores`.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/scan/comments.h"
#include "analyzer/scan/session.h"

namespace reprlint::scan {

// The analysis must outlive it.
class Ignores {
 public:
  explicit Ignores(const Analysis& analysis);

  // Removes them from `findings`, and returns how many there were. A finding that is silenced for a
  // class is silenced for those that inherit it.
  std::size_t drop(std::vector<report::Diagnostic>& findings);

  // If RL901 is chosen, adds a finding for each comment in the project that drop() had no use for.
  void add_unused(std::vector<report::Diagnostic>& findings);

  // Adds a warning for each unknown rule in the comments read so far.
  void add_warnings(std::vector<workspace::Warning>& warnings) const;

 private:
  void read_comments(const std::vector<std::string_view>& files);
  bool silences(const rules::Finding& finding);
  bool by_comment(const rules::Place& place, const rules::Rule& rule);
  [[nodiscard]] bool can_be_judged(const Directive& directive) const;

  const Analysis& analysis_;
  std::vector<std::pair<workspace::PathPatterns, std::vector<std::string>>> per_file_;
  std::map<std::string, std::vector<Directive>> directives_;  // by file
  std::set<const Directive*> used_;
};

}  // namespace reprlint::scan
