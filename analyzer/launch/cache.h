// Where `run` keeps what outlasts it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analyzer/workspace/workspace.h"

namespace reprlint::launch {

// The root of the project that `start` is in, else `start`. Nothing for a home folder or one above
// it, which holds too much to be a project.
std::optional<Path> project_folder(const workspace::Workspace& workspace, const Path& start);

// Sixteen hexadecimal digits.
std::string digest(std::string_view text);

// A name within the user's cache, if there is one.
std::optional<Path> in_cache(std::string_view name);

// Replaces the file, and makes its folder. Throws os::FileError.
void store(const Path& file, const std::string& text);

}  // namespace reprlint::launch
