// The one place where regular expressions are used.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace reprlint::catalog {

// Regular expressions that each match a whole name, as one automaton of RE2's. Thread-safe once
// compiled.
class PatternSet {
 public:
  PatternSet();
  ~PatternSet();

  // Returns what is wrong with the pattern, or nothing if it was added.
  std::string add(const std::string& pattern);

  // Ends the adding. False if the patterns are too large.
  [[nodiscard]] bool compile();

  // The index of the last pattern to match.
  [[nodiscard]] std::optional<std::size_t> last_match(std::string_view name) const;

 private:
  struct Automaton;
  std::unique_ptr<Automaton> automaton_;
};

}  // namespace reprlint::catalog
