#include "rules/rule.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "rules/check.h"

namespace reprlint::rules {
namespace {

constexpr std::pair<std::string_view, std::string_view> kPages[] = {
#include "pages.inc"
};

using enum Severity;

constexpr bool kOn = true;  // by default
constexpr bool kOff = false;

#define RULE(...) {__VA_ARGS__},
#define OTHER_RULE(code, name, kind, severity, is_on) {code, name, kind, severity, nullptr, is_on},
constexpr auto kRules = std::to_array<Rule>({
#include "rules/table.inc"
});
#undef RULE
#undef OTHER_RULE

// A rule's text is written once, in its page. The summary is the paragraph under the title.
void add_page(Rule& rule) {
  const std::string file = "/" + std::string(rule.name) + ".md";
  const auto* page = std::ranges::find_if(kPages, [&](auto& p) { return p.first.ends_with(file); });
  rule.explanation = page->second;
  const std::string_view body = rule.explanation.substr(rule.explanation.find("\n\n") + 2);
  rule.summary = body.substr(0, body.find('\n'));
}

}  // namespace

std::string_view name_of(Severity severity) {
  return severity == kError ? "error" : severity == kWarning ? "warning" : "note";
}

std::optional<Severity> severity_named(std::string_view name) {
  for (const Severity severity : {kNote, kWarning, kError}) {
    if (name == name_of(severity)) return severity;
  }
  return std::nullopt;
}

std::span<const Rule> all_rules() {
  static const auto kWithPages = [] {
    auto rules = kRules;
    std::ranges::for_each(rules, add_page);
    return rules;
  }();
  return kWithPages;
}

const Rule* find_rule(std::string_view code_or_name) {
  for (const Rule& rule : all_rules()) {
    if (rule.code == code_or_name || rule.name == code_or_name) return &rule;
  }
  return nullptr;
}

}  // namespace reprlint::rules
