#include "analyzer/cli/ignores.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "analyzer/cli/console.h"
#include "analyzer/cli/selection.h"
#include "analyzer/workspace/patterns.h"

namespace reprlint::cli {
namespace {

// The comment of one line of Python, from its `#`. A `#` inside a string starts none.
std::string_view comment_of(std::string_view line) {
  char quote = '\0';
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\\') {
      ++i;
    } else if (quote != '\0') {
      if (line[i] == quote) quote = '\0';
    } else if (line[i] == '#') {
      return line.substr(i);
    } else if (line[i] == '"' || line[i] == '\'') {
      // With no partner on this line, it closes a string that began on an earlier one.
      if (line.find(line[i], i + 1) != std::string_view::npos) quote = line[i];
    }
  }
  return {};
}

// The selectors of every `# reprlint: ignore[...]` in a line. Without brackets it means all rules.
std::vector<std::string> selectors_in(std::string_view line) {
  static const RE2 directive(R"((?i)#\s*reprlint\s*:\s*ignore\s*(?:\[([^\]]*)\]|(#|$|\s-)))");
  static const RE2 word(R"(([^\s,]+))");
  std::vector<std::string> selectors;
  if (line.find('#') == std::string_view::npos) return selectors;
  const std::string_view comment = comment_of(line);
  re2::StringPiece rest(comment.data(), comment.size());
  for (re2::StringPiece listed; RE2::FindAndConsume(&rest, directive, &listed);) {
    if (listed.data() == nullptr) selectors.emplace_back("ALL");
    for (std::string selector; RE2::FindAndConsume(&listed, word, &selector);) {
      selectors.push_back(selector);
    }
  }
  return selectors;
}

class Ignores {
 public:
  explicit Ignores(const Config& config) {
    for (const PerFileIgnore& ignore : config.per_file_ignores) {
      per_file_.emplace_back(workspace::PathPatterns({ignore.pattern}, config.base()),
                             ignore.rules);
    }
  }

  bool silence(const rules::Finding& finding) {
    return by_comment(finding.place, *finding.rule) || by_file(finding) ||
           std::ranges::any_of(finding.trail, [&](const rules::Step& step) {
             return by_comment(step.place, *finding.rule);
           });
  }

 private:
  static bool any_selects(const std::vector<std::string>& selectors, const rules::Rule& rule) {
    return std::ranges::any_of(selectors, [&](const auto& each) { return selects(each, rule); });
  }

  bool by_comment(const rules::Place& place, const rules::Rule& rule) {
    const std::vector<std::string> selectors = selectors_in(place.source);
    for (const std::string& selector : selectors) {
      if (is_selector(selector)) continue;
      const std::string message =
          fmt::format("{}:{}: {}", place.file, place.line, unknown_rule(selector));
      if (warned_.insert(message).second) warn(message);
    }
    return any_selects(selectors, rule);
  }

  bool by_file(const rules::Finding& finding) const {
    return !finding.place.file.empty() && std::ranges::any_of(per_file_, [&](const auto& ignore) {
      return any_selects(ignore.second, *finding.rule) && ignore.first.matches(finding.place.file);
    });
  }

  std::vector<std::pair<workspace::PathPatterns, std::vector<std::string>>> per_file_;
  std::set<std::string> warned_;
};

}  // namespace

std::size_t drop_ignored(std::vector<report::Diagnostic>& findings, const Config& config) {
  Ignores ignores(config);
  std::set<std::pair<std::string, const rules::Rule*>> silenced;
  std::size_t count = std::erase_if(findings, [&](const rules::Finding& finding) {
    if (!ignores.silence(finding)) return false;
    silenced.emplace(finding.type, finding.rule);
    return true;
  });
  count += std::erase_if(findings, [&](const rules::Finding& finding) {
    return finding.at_fault != finding.type && silenced.contains({finding.at_fault, finding.rule});
  });
  return count;
}

}  // namespace reprlint::cli
