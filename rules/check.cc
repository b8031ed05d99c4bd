#include "rules/check.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace reprlint::rules {

std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules) {
  static const std::map<std::string_view, std::optional<Verdict> (*)(const Subject&)> kChecks = {
      {"RL101", getattr_recursion},   {"RL102", repr_recursion}, {"RL103", swallowed_recursion},
      {"RL201", repr_cycle},          {"RL301", repr_unbounded}, {"RL401", repr_io},
      {"RL402", repr_blocks},         {"RL403", repr_mutates},   {"RL404", getattr_effect},
      {"RL501", repr_raises_unbuilt},
  };
  if (subject.facts->repr.is_harmless() && subject.facts->lookup.is_harmless()) return {};
  std::vector<Verdict> verdicts;
  for (const Rule* rule : rules) {
    const auto found = kChecks.find(rule->code);
    if (auto verdict = found != kChecks.end() ? found->second(subject) : std::nullopt) {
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
