// Where a project, a repository or an environment begins, and what is kept at the top of one.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analyzer/workspace/workspace.h"

namespace reprlint::workspace {

inline constexpr std::string_view kDefaultList = ".reprlint-exclude";

// Whether a folder is the top of a project: it has a pyproject.toml or the like.
bool is_project(const Listing& listing);

// Each gives the nearest such folder at or above `start`, as an absolute path.
std::optional<Path> project_root(const Workspace& workspace, const Path& start);
std::optional<Path> repository_root(const Workspace& workspace, const Path& start);
std::optional<Path> enclosing_environment(const Workspace& workspace, const Path& start);

// Whether it is a virtual or conda environment.
bool is_environment(const Workspace& workspace, const Path& folder);

// The lists that the runtime would load here: those in REPRLINT_EXCLUDE, else the nearest default.
std::vector<Path> lists_in_effect(const Workspace& workspace);

}  // namespace reprlint::workspace
