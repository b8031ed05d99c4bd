// Arithmetic on paths that several commands need.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace reprlint::cli {

// Absolute, with no `.`, `..` or final slash. Symbolic links are kept.
std::filesystem::path normalised(const std::filesystem::path& path);

// Normalised, and with symbolic links resolved as far as it exists.
std::filesystem::path resolved(const std::filesystem::path& path);

// Whether `path` is `folder` or lies beneath it. Both are normalised.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// Relative to the current folder if it lies there, else absolute.
std::filesystem::path for_display(const std::filesystem::path& path);

// `start`, normalised, and then each folder above it.
std::vector<std::filesystem::path> upward_from(const std::filesystem::path& start);

// The source file under `root` whose module would hold the dotted `name`. If there is none, the
// place where it is missing, which does not exist.
std::filesystem::path home_of(std::string_view name, const std::filesystem::path& root);

}  // namespace reprlint::cli
