#pragma once

#include "analyzer/workspace/project.h"

namespace reprlint::workspace {

// Leaves out the files that are in the current folder's repository but not in its index. Installed
// ones stay. Throws Error outside a repository, or if git cannot be run.
void drop_untracked(Project& project);

}  // namespace reprlint::workspace
