// What a fuzz target defines. libFuzzer calls it under scripts/fuzz, and replay.cc does in CI.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace reprlint::fuzz {

void exercise(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

}  // namespace reprlint::fuzz
