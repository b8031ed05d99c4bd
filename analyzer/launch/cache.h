// Where `run` keeps what outlasts it.
#pragma once

#include <optional>
#include <string>

#include "analyzer/workspace/workspace.h"

namespace reprlint::launch {

// The root of the project that `start` is in, else `start`. Nothing for a home folder or one above
// it, which holds too much to be a project.
std::optional<Path> project_folder(const workspace::Workspace& workspace, const Path& start);

// Gives the file this text, making its folder and pruning it. Throws os::FileError.
void store(const Path& file, const std::string& text);

}  // namespace reprlint::launch
