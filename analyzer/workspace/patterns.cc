#include "analyzer/workspace/patterns.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "common/platform/file.h"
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

bool take(std::string_view& glob, std::string_view prefix) {
  if (!glob.starts_with(prefix)) return false;
  glob.remove_prefix(prefix.size());
  return true;
}

// Removes a byte, which a backslash may escape. Nothing if the pattern ends first.
std::optional<unsigned char> take_byte(std::string_view& glob) {
  take(glob, "\\");
  if (glob.empty()) return std::nullopt;
  const char byte = glob.front();
  glob.remove_prefix(1);
  return byte;
}

// Removes the rest of a class `[...]`. Nothing if it is not closed.
std::optional<std::string> take_class(std::string_view& glob) {
  std::string members = take(glob, "!") || take(glob, "^") ? "^" : "";
  do {
    const std::size_t close = glob.find(']');
    if (glob.starts_with("[:") && close != std::string_view::npos && close > 2 &&
        glob[close - 1] == ':') {
      members += glob.substr(0, close + 1);  // such as [:digit:]
      glob.remove_prefix(close + 1);
      continue;
    }
    const auto first = take_byte(glob);
    const bool is_range = !glob.starts_with("-]") && take(glob, "-");
    const auto last = is_range ? take_byte(glob) : first;
    if (!first || !last) return std::nullopt;
    members += fmt::format(R"(\x{:02x}-\x{:02x})", *first, std::max(*first, *last));
  } while (!take(glob, "]"));

  // No class matches a slash, which RE2 cannot say but by listing the other bytes.
  const RE2 one_of("[" + members + "]", regex_options());
  std::string regex = "[";
  for (int byte = 1; byte < 256; ++byte) {
    if (byte != '/' && RE2::FullMatch(std::string(1, static_cast<char>(byte)), one_of)) {
      regex += fmt::format(R"(\x{:02x})", byte);
    }
  }
  return regex + "\\x00]";
}

// A regular expression for paths relative to the base.
std::optional<std::string> translate(std::string_view glob) {
  const bool is_anchored = glob.find('/') != std::string_view::npos;
  std::string regex = is_anchored ? "" : "(?:.*/)?";
  take(glob, "/");
  if (glob.empty()) return std::nullopt;

  for (bool starts_name = true; !glob.empty();) {
    const std::size_t stars = std::min(glob.find_first_not_of('*'), glob.size());
    glob.remove_prefix(stars);
    const bool may_span_folders = is_anchored && starts_name && stars > 1;
    if (may_span_folders && take(glob, "/")) {
      regex += "(?:.*/)?";
      continue;
    }
    starts_name = false;
    if (stars > 0) {
      regex += may_span_folders && glob.empty() ? ".*" : "[^/]*";
    } else if (take(glob, "?")) {
      regex += "[^/]";
    } else if (take(glob, "[")) {
      const auto members = take_class(glob);
      if (!members) return std::nullopt;
      regex += *members;
    } else {
      const auto byte = take_byte(glob);
      if (!byte) return std::nullopt;
      regex += fmt::format(R"(\x{:02x})", *byte);
      starts_name = *byte == '/';
    }
  }
  return regex;
}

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
  struct Meaning {
    bool is_negated;
    bool is_for_folders;
  };
  RE2::Set set{regex_options(), RE2::ANCHOR_BOTH};
  std::vector<Meaning> meanings;  // by index in the set
};

PathPatterns::PathPatterns(const std::vector<std::string>& patterns, const Path& base)
    : base_(os::absolute(base)) {
  auto compiled = std::make_shared<Compiled>();
  for (const std::string& line : patterns) {
    std::string_view glob = pattern_in(line);
    const Compiled::Meaning meaning{take(glob, "!"), glob.ends_with('/')};
    if (meaning.is_for_folders) glob.remove_suffix(1);
    const auto regex = translate(glob);
    if (regex && compiled->set.Add(*regex, nullptr) >= 0) compiled->meanings.push_back(meaning);
  }
  if (!compiled->meanings.empty() && compiled->set.Compile()) compiled_ = std::move(compiled);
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
  for (Path part = path; !base_.is_within(part); part = part.parent()) {
    if (verdict(part, part != path).value_or(false)) return true;
  }
  return false;
}

std::optional<bool> PathPatterns::verdict(const Path& path, bool is_folder) const {
  if (!compiled_) return std::nullopt;
  // A path outside the base stays absolute, and so matches no pattern that is anchored there.
  std::vector<int> matched;
  compiled_->set.Match(path.relative_to(base_).string(), &matched);
  std::erase_if(matched,
                [&](int i) { return compiled_->meanings[i].is_for_folders && !is_folder; });
  if (matched.empty()) return std::nullopt;
  return !compiled_->meanings[std::ranges::max(matched)].is_negated;
}

}  // namespace reprlint::workspace
