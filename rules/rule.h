#pragma once

#include <span>
#include <string_view>

namespace reprlint::rules {

struct Rule {
  std::string_view code;         // "RL102"
  std::string_view name;         // "repr-recursion"
  std::string_view kind;         // "recursion", "cycle", "unbounded", "effect", "raises" or "crash"
  std::string_view summary;      // one sentence
  std::string_view explanation;  // Markdown: the rule's page
  bool on_by_default;
};

// Every rule, by code. RL601 is among them, though only `probe` reports it.
std::span<const Rule> all_rules();

// By exact code or name; null if there is none.
const Rule* find_rule(std::string_view code_or_name);

}  // namespace reprlint::rules
