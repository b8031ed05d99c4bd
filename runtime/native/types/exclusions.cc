#include "runtime/native/types/exclusions.h"

#include <algorithm>
#include <utility>

#include "common/list/name.h"
#include "common/list/read.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

constexpr const char* kCatalogBarriers[] = {
#include "barriers.inc"
};

void add_once(Rules& rules, const Rule* rule) {
  if (std::ranges::find(rules, rule) == rules.end()) rules.push_back(rule);
}

}  // namespace

[[gnu::noinline]] Exclusions::Exclusions() {
  for (const char* function : kCatalogBarriers) add({.pattern = function, .barrier = true});
}

std::vector<std::string> Exclusions::load(const std::string& path) {
  list::List loaded = list::read(path);
  by_name_.reserve(by_name_.size() + loaded.lines.size());
  by_last_part_.reserve(by_last_part_.size() + loaded.lines.size());
  for (list::Line& line : loaded.lines) {
    if (line.entry) add(std::move(*line.entry));
  }
  ++generation_;
  return std::move(loaded.warnings);
}

void Exclusions::add(list::Entry entry) {
  entry.comment = std::string();
  const auto [first, last] = by_name_.equal_range(entry.pattern);
  if (std::any_of(first, last, [&](const auto& known) { return known.second->entry == entry; })) {
    return;
  }
  Rule made{.entry = std::move(entry)};
  for (const std::string& name : made.entry.unless_set) made.unless_set.push_back(intern(name));
  const std::string path = made.entry.over.value_or("");
  for (size_t start = 0; start < path.size();) {
    const size_t dot = std::min(path.find('.', start), path.size());
    made.measured_path.push_back(intern(path.substr(start, dot - start)));
    start = dot + 1;
  }

  const Rule& rule = rules_.emplace_back(std::move(made));
  const std::string_view pattern = rule.entry.pattern;
  by_name_.emplace(pattern, &rule);
  if (list::has_wildcard(rule.entry)) {
    wildcards_.push_back(&rule);
  } else if (!rule.entry.barrier) {
    by_last_part_.emplace(last_part(pattern), &rule);
  }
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

std::string Exclusions::barrier_name(PyCodeObject* code, PyObject* globals) const {
  std::string matched;
  Rules found;
  for (std::string& name : module_names(globals)) {
    name.append(".").append(view_of(code->co_qualname));
    collect(name, /*barriers=*/true, found);
    if (matched.empty() && !found.empty()) matched = std::move(name);
  }
  if (std::ranges::any_of(found, [](const Rule* rule) { return rule->entry.allow; })) return {};
  return matched;
}

}  // namespace reprlint::native
