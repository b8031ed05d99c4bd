#include "analyzer/workspace/patterns.h"

#include <ranges>
#include <string_view>
#include <utility>

#include "analyzer/workspace/glob.h"
#include "common/platform/file.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

// Without its carriage return, and without trailing spaces that no backslash keeps.
std::string_view pattern_in(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  std::size_t end = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == ' ') continue;
    if (line[i] == '\\') ++i;
    end = i + 1;
  }
  return line.starts_with('#') ? "" : line.substr(0, end);
}

}  // namespace

struct PathPatterns::Compiled {
  struct Pattern {
    Glob glob;
    bool is_negated;
    bool is_for_folders;
  };
  std::vector<Pattern> patterns;
};

PathPatterns::PathPatterns(const std::vector<std::string>& patterns, const Path& base)
    : base_(os::absolute(base)) {
  auto compiled = std::make_shared<Compiled>();
  for (const std::string& line : patterns) {
    std::string_view text = pattern_in(line);
    const bool is_negated = take_prefix(text, "!");
    const bool is_for_folders = text.ends_with('/');
    if (is_for_folders) text.remove_suffix(1);
    if (auto glob = Glob::parse(text)) {
      compiled->patterns.push_back({std::move(*glob), is_negated, is_for_folders});
    }
  }
  if (!compiled->patterns.empty()) compiled_ = std::move(compiled);
}

PathPatterns PathPatterns::typed(std::vector<std::string> patterns, const Path& base) {
  for (std::string& pattern : patterns) {
    pattern = std::string(trimmed(pattern));
    const std::size_t start = pattern.starts_with('!') ? 1 : 0;
    if (pattern.compare(start, 2, "./") == 0) pattern.erase(start, 1);
  }
  return {patterns, base};
}

bool PathPatterns::matches(const Path& file) const {
  if (!compiled_) return false;
  const Path path = os::absolute(file);
  for (Path part = path; !base_.is_within(part) && !part.is_root(); part = part.parent()) {
    if (verdict(part, part != path).value_or(false)) return true;
  }
  return false;
}

std::optional<bool> PathPatterns::verdict(const Path& path, bool is_folder) const {
  if (!compiled_) return std::nullopt;
  // A path outside the base stays absolute, and so matches no pattern that is anchored there.
  const std::string relative = path.relative_to(base_).string();
  std::vector<std::string_view> names;
  for (std::string_view rest = relative; !rest.empty();) names.push_back(take_until(rest, '/'));
  for (const Compiled::Pattern& pattern : std::views::reverse(compiled_->patterns)) {
    if ((is_folder || !pattern.is_for_folders) && pattern.glob.matches(names)) {
      return !pattern.is_negated;
    }
  }
  return std::nullopt;
}

}  // namespace reprlint::workspace
