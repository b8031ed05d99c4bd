#include "rules/check.h"

#include <fmt/format.h>

#include <functional>
#include <ranges>
#include <utility>

#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::rules {

std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules) {
  std::vector<Verdict> verdicts;
  for (const Rule* rule : rules) {
    if (auto verdict = rule->check != nullptr ? rule->check(subject) : std::nullopt) {
      verdict->rule = rule;
      // A test's doubles misbehave on purpose, and a copy of a library is mended upstream.
      verdict->is_minor |= subject.module->program().catalog().assumes(
          catalog::Assumption::kIsTestOrVendored, subject.module->name());
      verdict->message = unmangled(verdict->message, subject.cls);
      verdict->suggestion = unmangled(verdict->suggestion, subject.cls);
      verdicts.push_back(std::move(*verdict));
    }
  }
  return verdicts;
}

bool assumes(const Subject& subject, catalog::Assumption assumption, std::string_view path) {
  return subject.module->program().catalog().assumes(assumption, path.substr(path.rfind('.') + 1));
}

std::string list_fields(const std::vector<std::string>& fields, std::string_view conjunction) {
  constexpr std::size_t kMostNamed = 4;
  const std::size_t named = fields.size() > kMostNamed ? kMostNamed - 1 : fields.size();
  std::vector<std::string> parts;
  parts.reserve(named + 1);
  for (std::size_t i = 0; i < named; ++i) parts.push_back("`self." + fields[i] + "`");
  if (named < fields.size()) parts.push_back(fmt::format("{} other fields", fields.size() - named));
  std::string text;
  for (const std::string& part : parts) {
    if (!text.empty()) text += &part == &parts.back() ? fmt::format(" {} ", conjunction) : ", ";
    text += part;
  }
  return text;
}

std::string name_hook(const flow::Trail& trail) {
  constexpr std::string_view kHooks[] = {"__getattr__", "__getattribute__", "__setattr__"};
  for (const flow::Step& step : trail | std::views::reverse) {
    if (is_one_of(step.function, kHooks)) return fmt::format("`{}`", step.function);
  }
  return "`__getattr__`";
}

std::string unmangled(std::string_view text, const model::Class* cls) {
  std::string plain;
  while (!text.empty()) {
    plain += take_while(text, std::not_fn(is_word_byte));
    std::string_view word = take_while(text, is_word_byte);
    const std::size_t split = word.find("__", 1);
    if (word.starts_with('_') && split != std::string_view::npos && !word.ends_with("__")) {
      // A collaborator's class is not at hand, but its name starts with a capital.
      if (ascii_lower(word[1]) != word[1]) word.remove_prefix(split);
      if (cls != nullptr) {
        for (const model::Class* base : cls->mro()) word = model::unmangle(word, *base);
      }
    }
    plain += word;
  }
  return plain;
}

}  // namespace reprlint::rules
