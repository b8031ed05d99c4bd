// The lists that `reprlint run` makes for itself when the user has none.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/platform/path.h"

namespace reprlint::launch {

// Lists for the project around the current folder, and for the packages of `python` or else of the
// Python that `command` runs. Each stays in the user's cache until a file that it was made from
// changes, so an edit to the project does not cost a scan of the environment. A list that cannot be
// cached is written under `scratch`. Throws like analyse().
std::vector<Path> scanned_lists(std::span<const std::string> command, std::optional<Path> python,
                                const Path& scratch);

}  // namespace reprlint::launch
