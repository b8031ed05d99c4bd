// Bounds on what is parsed, each well above real code. docs/limits.md lists them.
#pragma once

#include <cstddef>

namespace reprlint::syntax {

inline constexpr std::size_t kMaxIndentation = 100;  // levels, as in CPython
inline constexpr std::size_t kMaxBrackets = 200;     // as in CPython
inline constexpr int kMaxFieldNesting = 150;         // of f-strings, as in CPython
inline constexpr int kMaxTreeDepth = 1000;
inline constexpr std::size_t kMaxTokens = 250'000;  // in one statement, its blocks aside

}  // namespace reprlint::syntax
