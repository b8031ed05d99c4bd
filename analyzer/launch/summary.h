// What a run hid, and with which lists. Each process of the run appends lines of JSON to one file,
// and the project's last such file is kept for `explain`.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/workspace/workspace.h"

namespace reprlint::launch {

// The values of one type that were hidden for one reason, in all processes.
struct Hidden {
  std::string type;
  std::string reason;
  std::size_t count = 0;
  double seconds = 0;
  Path file;  // of the user's line at which it was first met; may be empty
  int line = 0;
  bool is_wanted = false;  // one was met somewhere other than in a trace of a library's function
  std::string advice;      // how to see it; may be empty
};

struct Summary {
  std::vector<Hidden> hidden;  // in the order they were first met
  std::vector<Path> lists;
  Path python;  // whose packages were scanned last; may be empty
  Path script;  // that ran as `__main__`; may be empty
};

// The line for a summary's file that says how a command was prepared.
std::string describe_launch(std::span<const Path> lists, const Path& python,
                            std::span<const std::string> command);

// A line that a killed process left unfinished is skipped.
Summary read_summary(std::string_view lines);

// Both are for the project around the current folder. Without a cache, nothing is kept.
void keep_as_last_run(const std::string& lines);
Summary last_run();

}  // namespace reprlint::launch
