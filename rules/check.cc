#include "rules/check.h"

#include <utility>

namespace reprlint::rules {

std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules) {
  std::vector<Verdict> verdicts;
  for (const Rule* rule : rules) {
    if (auto verdict = rule->check != nullptr ? rule->check(subject) : std::nullopt) {
      verdict->rule = rule;
      verdicts.push_back(std::move(*verdict));
    }
  }
  return verdicts;
}

bool assumes(const Subject& subject, catalog::Assumption assumption, std::string_view path) {
  return subject.module->program().catalog().assumes(assumption, path.substr(path.rfind('.') + 1));
}

std::string list_fields(const std::vector<std::string>& fields) {
  std::string text;
  for (const std::string& field : fields) text += (text.empty() ? "`" : " or `") + field + "`";
  return text;
}

}  // namespace reprlint::rules
