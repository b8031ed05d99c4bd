#pragma once

namespace reprlint::native {

// Counts of top-level values, since this process started or was forked.
struct Stats {
  unsigned long long calls = 0;
  unsigned long long placeholders = 0;
};

inline constinit Stats stats;

}  // namespace reprlint::native
