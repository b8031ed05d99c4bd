#include "runtime/native/types/exclusions.h"

#include <algorithm>
#include <utility>

#include "common/list/name.h"
#include "common/list/read.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

void add_once(Rules& rules, const Rule* rule) {
  if (std::ranges::find(rules, rule) == rules.end()) rules.push_back(rule);
}

// A generated line's comment starts with its rule's code, or with the fault that was learned.
Harm harm_of(const list::Entry& entry) {
  constexpr std::string_view kHanging[] = {
      "RL102", "RL103", "RL201", "RL402", "recursed too deeply", "took too many steps"};
  const auto is_its = [&entry](std::string_view start) { return entry.comment.starts_with(start); };
  if (is_its("RL601")) return Harm::kCrashes;
  return !entry.over && std::ranges::any_of(kHanging, is_its) ? Harm::kHangs : Harm::kLesser;
}

}  // namespace

[[gnu::noinline]] Exclusions::Exclusions() {
  for (const catalog::Barrier& barrier : catalog::kBarriers) {
    add({.entry = {.pattern = std::string(barrier.name), .barrier = true}, .known = &barrier});
  }
  for (const std::string_view name : catalog::kNativeHazards) {
    native_hazards_.push_back(&rules_.emplace_back(Rule{.entry = {.pattern = std::string(name)}}));
  }
}

std::vector<std::string> Exclusions::load(const std::string& path) {
  list::List loaded = list::read(path);
  by_name_.reserve(by_name_.size() + loaded.lines.size());
  by_last_part_.reserve(by_last_part_.size() + loaded.lines.size());
  for (list::Line& line : loaded.lines) {
    if (line.entry) add({std::move(*line.entry), line.author == list::Author::kUser});
  }
  ++generation_;
  return std::move(loaded.warnings);
}

void Exclusions::add(Rule made) {
  made.harm = harm_of(made.entry);
  made.entry.comment = std::string();
  const auto [first, last] = by_name_.equal_range(made.entry.pattern);
  const auto is_same = [&made](const auto& old) {
    return old.second->entry == made.entry && old.second->is_by_person == made.is_by_person &&
           old.second->harm == made.harm;
  };
  if (std::any_of(first, last, is_same)) return;
  for (const std::string& name : made.entry.unless_set) made.unless_set.push_back(intern(name));
  made.measured_path = attribute_path(made.entry.over.value_or(""));

  const Rule& rule = rules_.emplace_back(std::move(made));
  const std::string_view pattern = rule.entry.pattern;
  by_name_.emplace(pattern, &rule);
  if (list::has_wildcard(rule.entry)) {
    wildcards_.push_back(&rule);
  } else if (!rule.entry.barrier) {
    by_last_part_.emplace(last_part(pattern), &rule);
  }
  if (rule.entry.barrier && rule.entry.allow) lifted_.push_back(&rule);
  names_types_ = names_types_ || !rule.entry.barrier;
}

void Exclusions::collect(std::string_view name, bool barriers, Rules& found) const {
  for (auto [at, last] = by_name_.equal_range(name); at != last; ++at) {
    if (at->second->entry.barrier == barriers) add_once(found, at->second);
  }
  for (const Rule* rule : wildcards_) {
    if (rule->entry.barrier == barriers && list::matches(rule->entry.pattern, name)) {
      add_once(found, rule);
    }
  }
}

Rules Exclusions::for_type(PyTypeObject* type) const {
  Rules found;
  for (const Rule* rule : native_hazards_) {
    const std::string& name = rule->entry.pattern;
    if (last_part(name) == last_part(type->tp_name) && name == display_name(type)) {
      found.push_back(rule);
    }
  }
  if (!names_types_) return found;
  for (const std::string& name : type_names(type)) collect(name, /*barriers=*/false, found);
  // Copied first: without a GIL, a list may be loaded during any call into Python.
  Rules namesakes;
  for (auto [at, last] = by_last_part_.equal_range(last_part(type->tp_name)); at != last; ++at) {
    namesakes.push_back(at->second);
  }
  for (const Rule* rule : namesakes) {
    if (leads_to(rule->entry.pattern, type)) add_once(found, rule);
  }
  return found;
}

Rules Exclusions::for_module(PyObject* globals) const {
  Rules found;
  for (const std::string& name : module_names(globals)) collect(name, /*barriers=*/false, found);
  return found;
}

NamedBarrier Exclusions::barrier_of(const PyFunctionObject* function) const {
  NamedBarrier barrier;
  for (std::string& name : module_names(function->func_globals)) {
    name.append(".").append(view_of(code_of(function)->co_qualname));
    const auto lifts = [&name](const Rule* rule) {
      return list::matches(rule->entry.pattern, name);
    };
    if (std::ranges::any_of(lifted_, lifts)) return {.is_lifted = true};
    Rules found;
    collect(name, /*barriers=*/true, found);
    if (barrier || found.empty()) continue;
    barrier.name = std::move(name);
    for (const Rule* rule : found)
      barrier.known = rule->known != nullptr ? rule->known : barrier.known;
  }
  return barrier;
}

}  // namespace reprlint::native
