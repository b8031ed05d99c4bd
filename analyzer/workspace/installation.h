// Reads one Python installation's layout. find_environment() chooses which.
#pragma once

#include "analyzer/workspace/environment.h"

namespace reprlint::workspace {

// The folder that an interpreter is installed in: above `bin` or `Scripts`, or on Windows its own.
Path prefix_of(const Path& python);

std::optional<Path> interpreter_in(const Workspace& workspace, const Path& prefix);

// Paths are absolute. What the layout does not show is left empty.
Environment read_prefix(const Workspace& workspace, const Path& prefix);
Environment read_interpreter(const Workspace& workspace, const Path& python);

// Adds a site-packages folder, and what the .pth files in it point to.
void add_site_packages(const Workspace& workspace, const Path& folder, Environment& environment);

}  // namespace reprlint::workspace
