#include "analyzer/workspace/patterns.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <utility>

#include "analyzer/workspace/folders.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

// File names are bytes, which need not be UTF-8.
RE2::Options regex_options() {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  options.set_dot_nl(true);
  options.set_max_mem(std::int64_t{64} << 20);
  return options;
}

// Moves the class `[...]` at the start of `glob` to `regex`. False if it is not closed.
bool translate_class(std::string_view& glob, std::string& regex) {
  const bool is_negated = glob.starts_with("[!") || glob.starts_with("[^");
  const std::size_t first = is_negated ? 2 : 1;
  const std::size_t close = glob.find(']', first + 1);
  if (close == std::string_view::npos) return false;
  regex += is_negated ? "[^/" : "[";
  for (const char c : glob.substr(first, close - first)) {
    regex += c == '-' ? "-" : RE2::QuoteMeta(std::string(1, c));
  }
  regex += ']';
  glob.remove_prefix(close + 1);
  return true;
}

// A regular expression for relative paths, in which a folder's ends with a slash.
std::optional<std::string> translate(std::string_view glob) {
  const bool folders_only = glob.ends_with('/');
  if (folders_only) glob.remove_suffix(1);
  std::string regex = glob.find('/') == std::string_view::npos ? "(?:.*/)?" : "";
  if (glob.starts_with("./")) glob.remove_prefix(1);
  if (glob.starts_with('/')) glob.remove_prefix(1);
  if (glob.empty()) return std::nullopt;

  while (!glob.empty()) {
    const bool starts_name = regex.empty() || regex.ends_with('/') || regex.ends_with("/)?");
    if (starts_name && glob.starts_with("**/")) {
      regex += "(?:.*/)?";
      glob.remove_prefix(3);
    } else if (starts_name && glob == "**") {
      regex += ".*[^/]";
      glob = {};
    } else if (glob[0] == '[') {
      if (!translate_class(glob, regex)) return std::nullopt;
    } else if (glob[0] == '*' || glob[0] == '?') {
      const bool may_be_empty = glob[0] == '*' && !(starts_name && glob.size() == 1);
      regex += glob[0] == '?' ? "[^/]" : (may_be_empty ? "[^/]*" : "[^/]+");
      glob.remove_prefix(1);
    } else {
      if (glob[0] == '\\' && glob.size() > 1) glob.remove_prefix(1);
      regex += RE2::QuoteMeta(std::string(1, glob[0]));
      glob.remove_prefix(1);
    }
  }
  return regex + (folders_only ? "/" : "/?");
}

}  // namespace

struct PathPatterns::Compiled {
  RE2::Set set{regex_options(), RE2::ANCHOR_BOTH};
  std::vector<bool> is_negated;  // by index in the set
};

PathPatterns::PathPatterns(const std::vector<std::string>& patterns,
                           const std::filesystem::path& base)
    : base_(absolute_path(base)) {
  auto compiled = std::make_shared<Compiled>();
  for (const std::string& line : patterns) {
    std::string_view glob = trimmed(line);
    if (glob.starts_with('#')) continue;
    const bool is_negated = glob.starts_with('!');
    if (is_negated) glob.remove_prefix(1);
    const auto regex = translate(glob);
    if (regex && compiled->set.Add(*regex, nullptr) >= 0)
      compiled->is_negated.push_back(is_negated);
  }
  if (!compiled->is_negated.empty() && compiled->set.Compile()) compiled_ = std::move(compiled);
}

bool PathPatterns::matches(const std::filesystem::path& file) const {
  if (!compiled_) return false;
  const std::string path = absolute_path(file);
  for (std::string_view part = path; !is_within(base_, part); part = parent_path(part)) {
    if (verdict(part, part != path).value_or(false)) return true;
  }
  return false;
}

std::optional<bool> PathPatterns::verdict(std::string_view path, bool is_folder) const {
  if (!compiled_) return std::nullopt;
  // A path outside the base stays absolute, and so matches no pattern that is anchored there.
  if (is_within(path, base_))
    path.remove_prefix(std::min(join_path(base_, "").size(), path.size()));
  std::vector<int> matched;
  if (!compiled_->set.Match(std::string(path) + (is_folder ? "/" : ""), &matched)) {
    return std::nullopt;
  }
  return !compiled_->is_negated[static_cast<std::size_t>(std::ranges::max(matched))];
}

}  // namespace reprlint::workspace
