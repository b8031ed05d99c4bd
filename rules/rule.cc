#include "rules/rule.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <utility>

namespace reprlint::rules {
namespace {

const std::initializer_list<std::pair<std::string_view, std::string_view>> kPages = {
#include "pages.inc"
};

// A rule's text is written once, in its page. The summary is the paragraph under the title.
Rule describe(std::string_view code, std::string_view name, std::string_view kind,
              bool on_by_default = true) {
  const std::string file = "/" + std::string(name) + ".md";
  const auto* page = std::ranges::find_if(kPages, [&](auto& p) { return p.first.ends_with(file); });
  const std::string_view text = page->second;
  const std::string_view body = text.substr(text.find("\n\n") + 2);
  return {code, name, kind, body.substr(0, body.find('\n')), text, on_by_default};
}

}  // namespace

std::span<const Rule> all_rules() {
  static const std::array kRules = {
      describe("RL101", "getattr-recursion", "recursion"),
      describe("RL102", "repr-recursion", "recursion"),
      describe("RL103", "swallowed-recursion", "recursion"),
      describe("RL201", "repr-cycle", "cycle"),
      describe("RL301", "repr-unbounded", "unbounded"),
      describe("RL401", "repr-io", "effect"),
      describe("RL402", "repr-blocks", "effect"),
      describe("RL403", "repr-mutates", "effect"),
      describe("RL404", "getattr-effect", "effect"),
      describe("RL501", "repr-raises-unbuilt", "raises", /*on_by_default=*/false),
      describe("RL601", "repr-crashes", "crash"),
  };
  return kRules;
}

const Rule* find_rule(std::string_view code_or_name) {
  for (const Rule& rule : all_rules()) {
    if (rule.code == code_or_name || rule.name == code_or_name) return &rule;
  }
  return nullptr;
}

}  // namespace reprlint::rules
