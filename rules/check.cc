#include "rules/check.h"

#include <algorithm>
#include <utility>

namespace reprlint::rules {

std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules) {
  if (subject.facts->is_harmless()) return {};
  std::vector<Verdict> verdicts;
  for (const Rule* rule : rules) {
    if (auto verdict = rule->check != nullptr ? rule->check(subject) : std::nullopt) {
      verdict->rule = rule;
      verdicts.push_back(std::move(*verdict));
    }
  }
  return verdicts;
}

const flow::Effect* find_effect(const std::vector<flow::Effect>& effects,
                                std::initializer_list<flow::Effect::Kind> kinds) {
  const auto found = std::ranges::find_first_of(effects, kinds, {}, &flow::Effect::kind);
  return found != effects.end() ? &*found : nullptr;
}

std::string list_fields(const std::vector<std::string>& fields) {
  std::string text;
  for (const std::string& field : fields) text += (text.empty() ? "`" : " or `") + field + "`";
  return text;
}

}  // namespace reprlint::rules
