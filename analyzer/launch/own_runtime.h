// The runtime that was installed with this executable, for a Python that has none.
#pragma once

#include <optional>
#include <string>

#include "common/platform/path.h"

namespace reprlint::launch {

// The folder that holds its `reprlint` package.
std::optional<Path> own_site_packages();

// What follows `pip install`, quoted for a shell, to get the same reprlint for another Python.
std::string requirement_for(const Path& site_packages);

}  // namespace reprlint::launch
