// Collects the Python files under the paths of a scan.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analyzer/workspace/file.h"
#include "analyzer/workspace/folders.h"
#include "analyzer/workspace/layout.h"
#include "analyzer/workspace/patterns.h"

namespace reprlint::workspace {

// In a project it leaves out environments, build folders and what git ignores; in an installed
// tree, only what `exclude` matches. A real file is taken once, by a path without links if there is
// one.
class Walk {
 public:
  Walk(const Folders& folders, Layout& layout, std::span<const PathPatterns> exclude,
       unsigned threads)
      : folders_(folders), layout_(layout), exclude_(exclude), threads_(threads) {}

  // Adds a file or a folder that the user named. Throws Error if it does not exist.
  void add(const Path& path);

  std::vector<File> files;
  std::vector<Warning> warnings;

 private:
  // The .gitignore files in force, innermost first.
  struct Ignores {
    PathPatterns patterns;
    std::shared_ptr<const Ignores> outer;
  };

  struct Step {
    Path shown;
    Path absolute;
    Path real;
    bool is_folder = true;
    bool skips_clutter = false;
    bool obeys_git = false;
    std::shared_ptr<const Ignores> ignores;
  };

  void read_ignores(Step& step, const Path& folder, std::string_view name);
  void enter_repository(Step& step, const Path& top);
  void read_outer_ignores(Step& step);
  void run(const Step& start);
  void visit_folder(Step step);
  bool is_new(const Path& real_path);
  void visit_file(Step step);
  bool is_skipped(const Step& step, bool is_in_package);

  const Folders& folders_;
  Layout& layout_;
  std::span<const PathPatterns> exclude_;
  unsigned threads_;
  std::deque<Step> links_;             // followed last
  TextSet<std::string> seen_folders_;  // real paths, for the current run
  TextSet<std::string> seen_files_;
  std::size_t recorded_ = 0;  // how many of `files` are in that set
  bool may_meet_again_ = false;
  std::size_t files_met_ = 0;
};

}  // namespace reprlint::workspace
