// The rules: facts in, findings out. Each is a small function in a file named after it.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analyzer/flow/facts.h"
#include "rules/finding.h"

namespace reprlint::rules {

// What the rules look at: a class, or a module with a `__getattr__`.
struct Subject {
  const flow::Facts* facts;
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
  const Rule* rule = nullptr;                 // filled in by check()
};

// The verdicts of these rules, in their order.
std::vector<Verdict> check(const Subject& subject, std::span<const Rule* const> rules);

std::optional<Verdict> getattr_recursion(const Subject& subject);
std::optional<Verdict> repr_recursion(const Subject& subject);
std::optional<Verdict> swallowed_recursion(const Subject& subject);
std::optional<Verdict> repr_cycle(const Subject& subject);
std::optional<Verdict> repr_unbounded(const Subject& subject);
std::optional<Verdict> repr_io(const Subject& subject);
std::optional<Verdict> repr_blocks(const Subject& subject);
std::optional<Verdict> repr_mutates(const Subject& subject);
std::optional<Verdict> getattr_effect(const Subject& subject);
std::optional<Verdict> str_effect(const Subject& subject);
std::optional<Verdict> repr_raises_unbuilt(const Subject& subject);

// The verdict of repr_cycle on `cls`, reworded for the other class on the cycle.
Verdict as_seen_from_partner(Verdict verdict, const model::Class& cls);

// The first of the effects that has one of these kinds, or null.
const flow::Effect* find_effect(const std::vector<flow::Effect>& effects,
                                std::initializer_list<flow::Effect::Kind> kinds);

// "`a` or `b`".
std::string list_fields(const std::vector<std::string>& fields);

}  // namespace reprlint::rules
