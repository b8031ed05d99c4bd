#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace reprlint::native {

enum class Reason : std::uint8_t {
  kNone,
  kListed,  // these four can come from a list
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
  kSummary,
  kOpaque,  // given by hosts alone
};

inline constexpr std::array<std::string_view, 14> kReasonWords = {
    "",          "listed", "unbuilt", "large", "nested",      "barrier", "import",
    "recursion", "budget", "slow",    "error", "interrupted", "summary", "opaque"};

inline std::string_view word_for(Reason reason) {
  return kReasonWords[static_cast<size_t>(reason)];
}

inline Reason reason_named(std::string_view word) {
  const auto* found = std::ranges::find(kReasonWords, word);
  return found != kReasonWords.end() ? static_cast<Reason>(found - kReasonWords.begin())
                                     : Reason::kNone;
}

// Whether a repr was stopped for passing a budget, and not for what it was about to do.
inline bool is_overrun(Reason reason) {
  return reason == Reason::kRecursion || reason == Reason::kBudget || reason == Reason::kSlow;
}

// Why a value is hidden; false if it is not.
struct Why {
  Reason reason = Reason::kNone;
  std::string detail;  // for the placeholder; may be empty
  std::string cause;   // for the log: the barrier met, the list's line, or a setting; may be empty

  explicit operator bool() const { return reason != Reason::kNone; }
};

}  // namespace reprlint::native
