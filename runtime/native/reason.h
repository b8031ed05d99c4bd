#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace reprlint::native {

enum class Reason : std::uint8_t {
  kNone,
  kListed,
  kUnbuilt,
  kLarge,
  kNested,
  kBarrier,
  kImport,
  kRecursion,
  kBudget,
  kSlow,
  kError,
  kInterrupted,
};

inline std::string_view word_for(Reason reason) {
  constexpr std::array kWords = {"",       "listed",  "unbuilt", "large",
                                 "nested", "barrier", "import",  "recursion",
                                 "budget", "slow",    "error",   "interrupted"};
  return kWords[static_cast<size_t>(reason)];
}

// Why a value is hidden; false if it is not.
struct Why {
  Reason reason = Reason::kNone;
  std::string detail;  // may be empty

  explicit operator bool() const { return reason != Reason::kNone; }
};

// "<pkg.Type (large, len=5000)>"
inline std::string placeholder(std::string_view type, const Why& why) {
  std::string text;
  text.reserve(type.size() + why.detail.size() + 24);
  text.append("<").append(type).append(" (").append(word_for(why.reason));
  if (!why.detail.empty()) text.append(", ").append(why.detail);
  text.append(")>");
  return text;
}

}  // namespace reprlint::native
