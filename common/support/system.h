#pragma once

namespace reprlint {

// For conventions that differ, such as how a path is spelled. Calls belong in common/platform.
#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

}  // namespace reprlint
