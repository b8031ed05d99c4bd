#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "common/list/entry.h"
#include "common/list/format.h"
#include "common/platform/file.h"

namespace reprlint::list {

// What one command has to say about a list.
struct Update {
  Author author = Author::kScan;
  std::vector<Entry> entries;
  // Which of this author's old entries the new ones replace; all of them if unset. A scan of one
  // package uses it to keep what a scan of another wrote.
  std::function<bool(const Entry&)> in_scope;
  os::KeepWaiting keep_waiting;  // if unset, the lock is waited for without end
};

struct Outcome {
  bool stale = false;                 // the file was missing, or its lines had to change
  std::vector<std::string> added;     // whole lines, sorted
  std::vector<std::string> removed;   // likewise
  size_t entries = 0;                 // in the updated list, by any author
  std::vector<std::string> warnings;  // about the old lines, as in List
};

// Updates the list at `path`, atomically and under a lock. The user's lines come first, in their
// own order, then all generated lines, sorted. A list that is not stale is left untouched.
//
// Throws std::runtime_error, whose message names the path and the cause, if the list cannot be
// written, is not text, is not a list or is in a newer format. The old file is then whole.
Outcome write(const std::string& path, const Update& update);

// What `write` would return, without writing. Throws likewise.
Outcome check(const std::string& path, const Update& update);

}  // namespace reprlint::list
