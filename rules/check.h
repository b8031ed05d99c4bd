// The rules. Each is a file, which picks its evidence out of a walk's events, applies its
// exemptions, and words the finding.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analyzer/flow/examine.h"
#include "rules/finding.h"

namespace reprlint::rules {

// What the rules look at: a class, or a module with a `__getattr__`.
struct Subject {
  const flow::Facts* facts;
  const model::Module* module;
  const model::Class* cls;  // null for a module
};

// What one rule has to say about one subject.
struct Verdict {
  std::string message;
  std::string suggestion;
  flow::Trail trail;
  std::optional<list::Entry> entry;           // its conditions alone
  std::vector<std::string> other_sizes;       // each needs the same entry with that as its `over`
  std::vector<const model::Class*> partners;  // the other classes of a cycle, which have it too
  bool is_minor = false;                      // as in a Finding
  const Rule* rule = nullptr;                 // filled in by check()
};

// The verdicts of these rules, in their order.
std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules);

#define RULE(code, name, kind, severity, function, is_on) \
  std::optional<Verdict> function(const Subject& subject);
#define OTHER_RULE(...)
#include "rules/table.inc"
#undef RULE
#undef OTHER_RULE

// The verdict of repr_cycle on `cls`, reworded for the other class on the cycle.
Verdict as_seen_from_partner(Verdict verdict, const model::Class& cls);

// Whether the catalog lets the assumption be made of the last name in a path, such as "a.shape".
bool assumes(const Subject& subject, catalog::Assumption assumption, std::string_view path);

// "`self.a` or `self.b`". Of many, it names the first few.
std::string list_fields(const std::vector<std::string>& fields,
                        std::string_view conjunction = "or");

// "`__getattr__`", or whichever such method the trail goes through last.
std::string name_hook(const flow::Trail& trail);

// The text with `__size` for each `_Cache__size`, as the source spells it.
std::string unmangled(std::string_view text, const model::Class* cls);

}  // namespace reprlint::rules
