#pragma once

#include <span>
#include <string>
#include <string_view>

namespace reprlint {

// The candidate that the fewest edits turn `word` into, whatever its case; the first on a tie.
std::string_view nearest_spelling(std::string_view word,
                                  std::span<const std::string_view> candidates);

bool equal_ignoring_case(std::string_view left, std::string_view right);

// `word` as a shell reads it back.
std::string shell_quoted(std::string_view word);

}  // namespace reprlint
