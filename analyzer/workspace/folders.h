#pragma once

#include <string>

#include "analyzer/workspace/workspace.h"
#include "common/support/memo.h"

namespace reprlint::workspace {

// Folder listings, each read once. Thread-safe. The workspace must outlive it.
class Folders {
 public:
  explicit Folders(const Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] const Workspace& workspace() const { return workspace_; }

  // It lives as long as this object.
  const Listing& list(const Path& folder) const;

  // Lists all the folders under `top` ahead of a walk, which goes through them one at a time.
  void list_tree(const Path& top, unsigned threads) const;

 private:
  const Workspace& workspace_;
  LargeMemo<std::string, Listing> listings_;
};

}  // namespace reprlint::workspace
