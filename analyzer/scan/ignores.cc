#include "analyzer/scan/ignores.h"

#include <fmt/format.h>

#include <algorithm>

#include "analyzer/scan/selection.h"
#include "common/platform/threads.h"

namespace reprlint::scan {

Ignores::Ignores(const Analysis& analysis) : analysis_(analysis) {
  const workspace::Config& config = analysis.config;
  for (const workspace::PerFileIgnore& ignore : config.per_file_ignores) {
    per_file_.emplace_back(workspace::PathPatterns::typed({ignore.pattern}, config.base()),
                           ignore.rules);
  }
}

void Ignores::read_comments(const std::vector<std::string_view>& files) {
  std::vector<decltype(directives_)::iterator> unread;
  for (const std::string_view file : files) {
    const auto [entry, is_new] = directives_.try_emplace(std::string(file));
    if (is_new && !file.empty()) unread.push_back(entry);
  }
  os::parallel_for(unread.size(), analysis_.threads, [&](std::size_t index) {
    auto& [file, directives] = *unread[index];
    const workspace::Source source = analysis_.project.workspace.source(file);
    if (source.text) directives = find_directives(*source.text);
  });
}

bool Ignores::by_comment(const rules::Place& place, const rules::Rule& rule) {
  bool is_silenced = false;
  for (const Directive& directive : directives_.at(place.file)) {
    if (!directive.covers(place) || !selects(directive.selector, rule)) continue;
    used_.insert(&directive);
    is_silenced = true;
  }
  return is_silenced;
}

// Every comment is asked, so that each one that applies counts as used.
bool Ignores::silences(const rules::Finding& finding) {
  const rules::Rule& rule = *finding.rule;
  bool is_silenced = false;
  if (finding.may_be_ignored) {
    is_silenced = finding.rule->kind != "comment" && by_comment(finding.place, rule);
    for (const rules::Step& step : finding.trail) is_silenced |= by_comment(step.place, rule);
  }
  for (const auto& [pattern, selectors] : per_file_) {
    is_silenced |=
        std::ranges::any_of(selectors, [&](auto& each) { return selects(each, rule); }) &&
        !finding.place.file.empty() && pattern.matches(finding.place.file);
  }
  return is_silenced;
}

std::size_t Ignores::drop(std::vector<report::Diagnostic>& findings) {
  std::vector<std::string_view> files;
  for (const rules::Finding& finding : findings) {
    if (!finding.may_be_ignored) continue;
    files.push_back(finding.place.file);
    for (const rules::Step& step : finding.trail) files.push_back(step.place.file);
  }
  read_comments(files);
  std::set<std::pair<std::string, const rules::Rule*>> silenced;
  const std::size_t count = std::erase_if(findings, [&](const rules::Finding& finding) {
    if (!silences(finding)) return false;
    silenced.emplace(finding.type, finding.rule);
    return true;
  });
  return count + std::erase_if(findings, [&](const rules::Finding& finding) {
           return finding.at_fault != finding.type &&
                  silenced.contains({finding.at_fault, finding.rule});
         });
}

// Whether the rules that it names have run. One that is off by default must be named alone to
// count.
bool Ignores::can_be_judged(const Directive& directive) const {
  bool any_ran = false;
  for (const rules::Rule& rule : rules::all_rules()) {
    if (rule.check == nullptr || !selects(directive.selector, rule)) continue;
    const bool ran = std::ranges::count(analysis_.rules, &rule) > 0;
    if (!ran && rule.on_by_default) return false;
    any_ran |= ran;
  }
  return any_ran;
}

void Ignores::add_unused(std::vector<report::Diagnostic>& findings) {
  const rules::Rule* rule = rules::find_rule("unused-ignore");
  if (std::ranges::count(analysis_.rules, rule) == 0) return;
  std::vector<std::string_view> files;
  for (const workspace::File& file : analysis_.project.files) {
    if (!file.is_installed) files.push_back(file.path);
  }
  read_comments(files);
  for (const workspace::File& file : analysis_.project.files) {
    if (file.is_installed) continue;
    for (const Directive& directive : directives_.at(file.path)) {
      if (used_.contains(&directive) || !can_be_judged(directive)) continue;
      const std::string listed = directive.selector == "ALL" ? "" : "[" + directive.selector + "]";
      rules::Finding finding{.rule = rule,
                             .type = file.module,
                             .at_fault = file.module,
                             .place = directive.place,
                             .message = fmt::format("`ignore{}` silences no finding", listed),
                             .suggestion = "remove it"};
      finding.place.file = file.path;
      finding.place.short_path = file.short_path;
      if (!silences(finding)) findings.push_back({std::move(finding)});
    }
  }
}

void Ignores::add_warnings(std::vector<workspace::Warning>& warnings) const {
  for (const auto& [file, directives] : directives_) {
    for (const Directive& directive : directives) {
      if (is_selector(directive.selector)) continue;
      warnings.push_back(
          {file, directive.place.line, unknown_rule(directive.selector), directive.place.cell});
    }
  }
}

}  // namespace reprlint::scan
