// Which rules a code, a prefix or a name stands for, and which of them run.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/workspace/config.h"
#include "rules/rule.h"

namespace reprlint::scan {

// `selector` is a code, the start of one ("RL1"), a name or "ALL", in either case.
bool selects(std::string_view selector, const rules::Rule& rule);

bool is_selector(std::string_view word);

// "unknown rule `RL11O`; did you mean `RL101`?"
std::string unknown_rule(std::string_view word);

// Whether a choice picks the rule out, by something narrower than `ALL`.
bool is_picked(const rules::Rule& rule, std::span<const workspace::RuleChoice> choices);

// Starts from the default rules and applies each choice in turn, so that later ones win. Within a
// choice the more specific selector wins, and `ignore` wins a tie. Throws Error on an unknown rule.
std::vector<const rules::Rule*> choose_rules(std::span<const workspace::RuleChoice> choices);

}  // namespace reprlint::scan
