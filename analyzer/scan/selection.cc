#include "analyzer/scan/selection.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/support/error.h"
#include "common/support/spelling.h"

namespace reprlint::scan {
namespace {

constexpr std::string_view kAll = "ALL";
constexpr std::string_view kShortestPrefix = "RL";

// How narrowly `selector` picks out `rule`; 0 if it does not.
std::size_t specificity(std::string_view selector, const rules::Rule& rule) {
  if (equal_ignoring_case(selector, kAll)) return 1;
  if (equal_ignoring_case(selector, rule.name)) return rule.code.size();
  const bool is_prefix = selector.size() >= kShortestPrefix.size() &&
                         equal_ignoring_case(selector, rule.code.substr(0, selector.size()));
  return is_prefix ? selector.size() : 0;
}

std::size_t best_specificity(std::span<const std::string> selectors, const rules::Rule& rule) {
  std::size_t best = 0;
  for (const std::string& selector : selectors) {
    if (!is_selector(selector)) throw Error(unknown_rule(selector));
    best = std::max(best, specificity(selector, rule));
  }
  return best;
}

bool is_chosen(const rules::Rule& rule, std::span<const workspace::RuleChoice> choices) {
  bool chosen = rule.on_by_default;
  for (const workspace::RuleChoice& choice : choices) {
    std::size_t wanted = best_specificity(choice.extend_select, rule);
    if (choice.select) {
      chosen = false;
      wanted = std::max(wanted, best_specificity(*choice.select, rule));
    }
    const std::size_t unwanted = best_specificity(choice.ignore, rule);
    if (wanted > 0 || unwanted > 0) chosen = wanted > unwanted;
  }
  return chosen;
}

}  // namespace

bool selects(std::string_view selector, const rules::Rule& rule) {
  return specificity(selector, rule) > 0;
}

bool is_selector(std::string_view word) {
  return std::ranges::any_of(rules::all_rules(),
                             [&](const rules::Rule& rule) { return selects(word, rule); });
}

std::string unknown_rule(std::string_view word) {
  std::vector<std::string_view> spellings;
  for (const rules::Rule& rule : rules::all_rules()) {
    spellings.insert(spellings.end(), {rule.code, rule.name});
  }
  return fmt::format("unknown rule `{}`; did you mean `{}`?", word,
                     nearest_spelling(word, spellings));
}

bool is_picked(const rules::Rule& rule, std::span<const workspace::RuleChoice> choices) {
  return std::ranges::any_of(choices, [&](const workspace::RuleChoice& choice) {
    return std::max(best_specificity(choice.select.value_or(std::vector<std::string>()), rule),
                    best_specificity(choice.extend_select, rule)) > kShortestPrefix.size();
  });
}

std::vector<const rules::Rule*> choose_rules(std::span<const workspace::RuleChoice> choices) {
  std::vector<const rules::Rule*> chosen;
  for (const rules::Rule& rule : rules::all_rules()) {
    if (is_chosen(rule, choices)) chosen.push_back(&rule);
  }
  return chosen;
}

}  // namespace reprlint::scan
