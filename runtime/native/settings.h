#pragma once

#include <chrono>
#include <cstdint>

namespace reprlint::native {

// `reprlint.configure` documents these. Like all our state, they are guarded by the GIL.
struct Settings {
  std::int64_t max_length = 1000;
  std::int64_t max_items = 100;
  std::int64_t large_len = 1000;
  std::int64_t max_depth = 150;
  std::int64_t max_calls = 100'000;
  std::int64_t library_calls = 4;
  std::chrono::nanoseconds max_time = std::chrono::seconds(2);
  std::chrono::nanoseconds total_time = std::chrono::seconds(2);
  bool list_only = false;
  bool stored_fields = false;
  bool object_fields = false;
};

inline constinit Settings settings;  // NOLINT(bugprone-throwing-static-initialization)

}  // namespace reprlint::native
