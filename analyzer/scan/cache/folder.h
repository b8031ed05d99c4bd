// The user's cache on disk. Whatever is in it may be missing or damaged.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/platform/path.h"

namespace reprlint::scan {

// One of its folders, which need not exist yet. Nothing if the user has no cache.
std::optional<Path> cache_folder(std::string_view name);

// Sixteen hexadecimal digits.
std::string cache_file_name(std::uint64_t digest);

// Removes the files that were written longest ago, until the rest fit in 128 MiB.
void prune(const Path& folder);

}  // namespace reprlint::scan
