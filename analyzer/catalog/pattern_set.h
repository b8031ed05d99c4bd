// The one place where regular expressions are used.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace reprlint::catalog {

// Regular expressions that each match a whole name. Thread-safe once compiled.
class PatternSet {
 public:
  PatternSet() = default;
  PatternSet(const PatternSet&) = delete;
  PatternSet& operator=(const PatternSet&) = delete;
  virtual ~PatternSet() = default;

  // Returns what is wrong with the pattern, or nothing if it was added.
  virtual std::string add(const std::string& pattern) = 0;

  // Ends the adding. False if the patterns are too large.
  [[nodiscard]] virtual bool compile() = 0;

  // The index of the last pattern to match.
  [[nodiscard]] virtual std::optional<std::size_t> last_match(std::string_view name) const = 0;
};

// One automaton for all the patterns. Only a build that found RE2 has it.
std::unique_ptr<PatternSet> make_re2_set();

// Tries each pattern in turn with std::regex. That backtracks on the stack, so a name longer than
// kLongestName matches nothing.
std::unique_ptr<PatternSet> make_standard_set();
inline constexpr std::size_t kLongestName = 512;

// The best that this build has.
inline std::unique_ptr<PatternSet> make_pattern_set() {
#ifdef REPRLINT_HAS_RE2
  return make_re2_set();
#else
  return make_standard_set();
#endif
}

}  // namespace reprlint::catalog
