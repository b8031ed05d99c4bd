#include <fmt/format.h>

#include <regex>
#include <vector>

#include "analyzer/catalog/pattern_set.h"
#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::catalog {
namespace {

// Whether a `|` may stand outside all groups.
bool may_branch(std::string_view pattern) {
  int depth = 0;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '[') return pattern.find('|', i) != std::string_view::npos;
    if (pattern[i] == '|' && depth == 0) return true;
    depth += int{pattern[i] == '('} - int{pattern[i] == ')'};
    if (pattern[i] == '\\') ++i;
  }
  return false;
}

// Text that every match starts with. It spares most patterns the slow engine.
std::string_view start_of(std::string_view pattern) {
  std::string_view word = word_at(pattern, 0);
  if (word.empty() || may_branch(pattern)) return "";
  if (pattern.find_first_of("?*{") == word.size()) word.remove_suffix(1);
  return word;
}

class StandardSet final : public PatternSet {
 public:
  std::string add(const std::string& pattern) override try {
    patterns_.push_back({pattern, std::string(start_of(pattern)), std::regex(pattern)});
    return "";
  } catch (const std::regex_error& error) {
    return fmt::format("{} ({})", pattern, error.what());
  }

  bool compile() override { return true; }

  [[nodiscard]] std::optional<std::size_t> last_match(std::string_view name) const override {
    if (name.size() > kLongestName) return std::nullopt;
    for (std::size_t i = patterns_.size(); i-- > 0;) {
      if (patterns_[i].matches(name)) return i;
    }
    return std::nullopt;
  }

 private:
  struct Pattern {
    std::string text;
    std::string start;
    std::regex regex;

    [[nodiscard]] bool matches(std::string_view name) const try {
      return name.starts_with(start) && std::regex_match(name.begin(), name.end(), regex);
    } catch (const std::regex_error&) {
      throw Error(fmt::format("the catalog's pattern '{}' takes too long on '{}'", text, name));
    }
  };

  std::vector<Pattern> patterns_;
};

}  // namespace

std::unique_ptr<PatternSet> make_standard_set() { return std::make_unique<StandardSet>(); }

}  // namespace reprlint::catalog
