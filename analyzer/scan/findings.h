// Turns verdicts on single classes into findings, which know about the classes around them.
#pragma once

#include <string>
#include <vector>

#include "analyzer/model/module.h"
#include "rules/check.h"

namespace reprlint::scan {

// A class, or a module's own `__getattr__`.
struct Examined {
  const model::Module* module;
  const model::Class* cls;  // null for the module
  std::vector<rules::Verdict> verdicts;
  std::vector<rules::Finding> drafts;         // one for each verdict
  std::vector<const model::Class*> partners;  // the other classes of its cycle
};

// Adds a verdict, and drafts its finding. That reads source, so it is best done while it is at
// hand.
void add_verdict(Examined& subject, rules::Verdict verdict);

std::string name_of(const Examined& subject);
rules::Place place_of(const Examined& subject);

// `subjects` holds every scanned class, harmless ones too: they decide how far an entry may reach.
// They are in the order of their files, and so are the findings.
std::vector<rules::Finding> make_findings(std::vector<Examined> subjects);

}  // namespace reprlint::scan
