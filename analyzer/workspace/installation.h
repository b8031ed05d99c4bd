// Reads one Python installation's layout. find_environment() chooses which.
#pragma once

#include <string>

#include "analyzer/workspace/environment.h"

namespace reprlint::workspace {

// Paths are absolute. What the layout does not show is left empty.
Environment read_prefix(const std::string& prefix);
Environment read_interpreter(const std::string& python);

// Adds a site-packages folder, and what the .pth files in it point to.
void add_site_packages(Environment& environment, const std::string& folder);

}  // namespace reprlint::workspace
