#include "analyzer/report/fold.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <string_view>
#include <tuple>
#include <utility>

namespace reprlint::report {
namespace {

// The order of rules that have the same severity. Any other comes after these.
constexpr auto kWorstFirst = std::to_array<std::string_view>(
    {"RL103", "RL402", "RL601", "RL102", "RL201", "RL301", "RL401", "RL403", "RL101", "RL104",
     "RL701", "RL404", "RL405", "RL501"});

// Whether `lesser` tells of a recursion that `worse`, another of the same class, runs into.
bool repeats(const Diagnostic& lesser, const Diagnostic& worse) {
  if (lesser.trail.empty() || (worse.rule->code == "RL103" && lesser.rule->code == "RL102")) {
    return true;
  }
  const rules::Step& cause = lesser.trail.back();
  return std::ranges::any_of(worse.trail, [&](const rules::Step& step) {
    return step.function == cause.function && step.place.file == cause.place.file;
  });
}

// One group for each class and cause.
std::vector<Group> fold_rules(std::span<const Diagnostic> findings) {
  std::map<std::pair<bool, int>, std::vector<const Diagnostic*>> by_rank;
  for (const Diagnostic& finding : findings) {
    by_rank[{finding.is_external, severity_rank(finding)}].push_back(&finding);
  }

  std::vector<Group> groups;
  std::map<std::tuple<int, std::string_view, std::string_view>, std::vector<std::size_t>> by_class;
  for (const Diagnostic* finding : by_rank | std::views::values | std::views::join) {
    if (finding->rule->kind != "recursion") {
      groups.push_back({.head = finding, .root = finding});
      continue;
    }
    auto& earlier = by_class[{finding->place.line, finding->type, finding->place.file}];
    const auto same = std::ranges::find_if(
        earlier, [&](std::size_t index) { return repeats(*finding, *groups[index].head); });
    if (same != earlier.end()) {
      Group& group = groups[*same];
      group.also.push_back(finding->rule);
      if (!can_hang(*group.head->rule)) group.root = finding;  // a hang is always shown
    } else {
      earlier.push_back(groups.size());
      groups.push_back({.head = finding, .root = finding});
    }
  }
  return groups;
}

int rank_of(const rules::Rule& rule, rules::Severity severity) {
  const int milder = static_cast<int>(rules::Severity::kError) - static_cast<int>(severity);
  const auto place = std::ranges::find(kWorstFirst, rule.code) - kWorstFirst.begin();
  return static_cast<int>((milder * (std::ssize(kWorstFirst) + 1)) + place);
}

}  // namespace

int severity_rank(const rules::Rule& rule) { return rank_of(rule, rule.severity); }

int severity_rank(const rules::Finding& finding) {
  return rank_of(*finding.rule, finding.severity());
}

void put_worst_first(std::vector<Diagnostic>& findings) {
  std::map<std::pair<bool, int>, std::vector<Diagnostic>> ranks;
  for (Diagnostic& finding : findings) {
    ranks[{finding.is_external, -static_cast<int>(finding.severity())}].push_back(
        std::move(finding));
  }
  std::ranges::move(ranks | std::views::values | std::views::join, findings.begin());
}

bool can_hang(const rules::Rule& rule) { return rule.code == "RL103" || rule.code == "RL402"; }

std::vector<Group> fold(std::span<const Diagnostic> findings) {
  // A test's subclass has only a note, which the text leaves out before it folds the rest.
  using Fault = std::tuple<std::string_view, const rules::Rule*, rules::Severity>;
  // The base that a finding is inherited from may itself only inherit the code at fault.
  std::map<std::pair<std::string_view, const rules::Rule*>, std::string_view> blamed;
  for (const Diagnostic& finding : findings)
    blamed[{finding.type, finding.rule}] = finding.at_fault;
  const auto fault_of = [&](const Group& group) {
    const Diagnostic& root = *group.root;
    const auto base = blamed.find({root.at_fault, root.rule});
    return Fault(base != blamed.end() ? base->second : root.at_fault, root.rule,
                 group.head->severity());
  };
  const auto is_at_fault = [](const Group& group) {
    return group.root->type == group.root->at_fault;
  };

  std::vector<Group> groups = fold_rules(findings);
  std::map<Fault, Group*> heads;
  for (Group& group : groups) {
    if (is_at_fault(group)) heads.emplace(fault_of(group), &group);
  }
  for (Group& group : groups) {
    if (is_at_fault(group)) continue;
    Group* head = heads.emplace(fault_of(group), &group).first->second;
    if (head == &group) continue;
    if (group.head->rule != head->head->rule &&
        std::ranges::count(head->also, group.head->rule) == 0)
      head->also.push_back(group.head->rule);
    head->inheritors.push_back(std::exchange(group.head, nullptr));
  }
  std::erase_if(groups, [](const Group& group) { return group.head == nullptr; });
  return groups;
}

}  // namespace reprlint::report
