// What each system's folder supplies to the files beside this one. Nothing else includes it.
#pragma once

#include <cstddef>
#include <functional>

#include "common/platform/path.h"

namespace reprlint::os {

// More than any list or source file.
inline constexpr std::size_t kLargestFile = std::size_t{256} << 20;

// Walks recurse, and some systems' default is far less.
inline constexpr std::size_t kStackSize = std::size_t{8} << 20;

// One folder, whose parent exists. It may exist already. Throws FileError.
void make_folder(const Path& path);

// Calls `body`, which must not throw, on this thread and on up to `helpers` new ones, and waits
// for them all.
void run_together(std::size_t helpers, std::function<void()> body);

}  // namespace reprlint::os
