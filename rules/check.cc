#include "rules/check.h"

#include <algorithm>
#include <utility>

namespace reprlint::rules {

std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules) {
  if (subject.facts->repr.is_harmless() && subject.facts->lookup.is_harmless()) return {};
  std::vector<Verdict> verdicts;
  for (const Rule* rule : rules) {
    if (auto verdict = rule->check != nullptr ? rule->check(subject) : std::nullopt) {
      verdict->rule = rule;
      verdicts.push_back(std::move(*verdict));
    }
  }
  return verdicts;
}

std::optional<Verdict> report_effect(const Subject& subject, flow::Effect::Kind kind,
                                     std::string suggestion) {
  const auto& effects = subject.facts->repr.effects;
  const auto effect = std::ranges::find(effects, kind, &flow::Effect::kind);
  if (effect == effects.end()) return std::nullopt;
  return Verdict{"repr() " + effect->does, std::move(suggestion), effect->trail, list::Entry()};
}

std::string list_fields(const std::vector<std::string>& fields) {
  std::string text;
  for (const std::string& field : fields) text += (text.empty() ? "`" : " or `") + field + "`";
  return text;
}

}  // namespace reprlint::rules
