#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace reprlint::rules {

struct Subject;
struct Verdict;

// From the least harm to the most.
enum class Severity : std::uint8_t { kNote, kWarning, kError };

// "note", "warning" or "error".
std::string_view name_of(Severity severity);
std::optional<Severity> severity_named(std::string_view name);

struct Rule {
  using Check = std::optional<Verdict> (*)(const Subject&);

  std::string_view code;  // "RL102"
  std::string_view name;  // "repr-recursion"
  std::string_view kind;  // "recursion", "effect" and so on, as in table.inc
  Severity severity;
  Check check;  // null for a rule that `probe` or the session reports
  bool on_by_default = true;
  std::string_view summary;      // one sentence
  std::string_view explanation;  // Markdown: the rule's page
};

// Every rule, by code.
std::span<const Rule> all_rules();

// By exact code or name; null if there is none.
const Rule* find_rule(std::string_view code_or_name);

}  // namespace reprlint::rules
