// `reprlint explain`
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analyzer/cli/options.h"
#include "analyzer/launch/summary.h"
#include "analyzer/report/console.h"
#include "analyzer/report/text.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/lists.h"
#include "analyzer/scan/selection.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/imports.h"
#include "analyzer/workspace/roots.h"
#include "common/list/name.h"
#include "common/list/read.h"
#include "common/platform/file.h"
#include "common/platform/self.h"
#include "common/support/error.h"
#include "common/support/spelling.h"
#include "common/support/text.h"

namespace reprlint::cli {
namespace {

// One line for each rule that `selector` stands for.
std::string list_rules(std::string_view selector) {
  std::string text;
  for (const rules::Rule& rule : rules::all_rules()) {
    if (!scan::selects(selector, rule)) continue;
    text += fmt::format("{}  {:<20}  {}{}\n", report::output_style().strong(rule.code), rule.name,
                        rule.summary, rule.on_by_default ? "" : " Off by default.");
  }
  return text;
}

std::string explain_rules(std::string_view selector) {
  for (const rules::Rule& rule : rules::all_rules()) {
    if (equal_ignoring_case(selector, rule.code) || equal_ignoring_case(selector, rule.name)) {
      return std::string(rule.explanation);
    }
  }
  return list_rules(selector);
}

// What the source says of a type.
struct Explained {
  std::vector<std::string> names;  // that lists may know it by
  std::vector<std::string> bases;
  std::vector<report::Diagnostic> findings;
  bool has_source = false;
};

// Where the name is defined, if it is a module or a class that no attribute leads to.
Path guess_home(const std::string& name, const workspace::Project& project) {
  std::set<Path> roots(project.search_path.begin(), project.search_path.end());
  for (const workspace::File& file : project.files) roots.emplace(file.root);
  for (const Path& root : roots) {
    Path home = workspace::home_of(project.workspace, name, root);
    if (project.workspace.is_file(home)) return home;
  }
  return {};
}

Explained study(const ExplainOptions& options) {
  const scan::Session session;
  const scan::Analysis here = session.prepare({.python = options.python});
  const std::vector<scan::Definition> lineage = scan::lineage(here.project, options.subject);
  const scan::Definition own =
      lineage.empty() ? scan::Definition{options.subject, guess_home(options.subject, here.project)}
                      : lineage.front();

  Explained subject{.names = {options.subject, own.type}, .has_source = !own.file.empty()};
  for (std::size_t i = 1; i < lineage.size(); ++i) subject.bases.push_back(lineage[i].type);
  if (!subject.has_source) return subject;

  scan::Analysis analysis =
      session.prepare({.paths = {os::for_display(own.file)}, .python = options.python});
  scan::complete(analysis);
  for (rules::Finding& finding : analysis.result.findings) {
    if (finding.type == own.type) subject.findings.push_back({std::move(finding)});
  }
  return subject;
}

std::string_view author_of(const list::Line& line) {
  switch (line.author) {
    case list::Author::kScan:
      return "written by `reprlint scan`";
    case list::Author::kProbe:
      return "written by `reprlint probe`";
    case list::Author::kAudit:
      return "written by `reprlint audit`";
    case list::Author::kLearn:
      return "learned in a run";
    case list::Author::kUser:
      break;
  }
  return "written by hand";
}

std::string meaning_of(const list::Entry& entry) {
  if (entry.allow) return "Allows it, whatever other entries say. The guard still applies.";
  if (entry.barrier) return "No repr may call this function.";
  std::vector<std::string> conditions;
  if (!entry.unless_set.empty()) {
    conditions.push_back(fmt::format("while {} is unset", fmt::join(entry.unless_set, " or ")));
  }
  if (entry.over) {
    conditions.push_back(
        fmt::format("while {} is large", entry.over->empty() ? "it" : *entry.over));
  }
  if (entry.unless_guarded) conditions.emplace_back("in list-only mode, where no guard stops it");
  if (conditions.empty()) conditions.emplace_back("always");
  return fmt::format(
      "{} {}.", entry.on_getattr ? "Keeps hosts from probing its attributes" : "Hides its repr",
      fmt::join(conditions, " and "));
}

// Empty if the line says nothing of the subject.
std::string explain_line(const list::Line& line, const Path& list, const Explained& subject) {
  if (!line.entry) return {};
  const list::Entry& entry = *line.entry;
  const auto is_named = [&](const std::string& name) { return list::matches(entry, name); };
  std::string through;
  if (std::ranges::none_of(subject.names, is_named)) {
    const auto base = std::ranges::find_if(subject.bases, is_named);
    if (base == subject.bases.end() || entry.exact) return {};
    through = fmt::format(", for its base {}", *base);
  }
  const report::Style style = report::output_style();
  const std::string origin = fmt::format("{}:{}: {}{}", os::for_display(list).string(), line.number,
                                         author_of(line), through);
  return fmt::format("{}\n  {}\n  {}\n\n", style.strong(report::printable(origin)),
                     report::printable(line.text), report::printable(meaning_of(entry)));
}

// "train.Model" for the "__main__.Model" of a run of train.py.
std::string name_in_source(const std::string& type, const launch::Summary& run) {
  constexpr std::string_view kMain = "__main__.";
  if (!type.starts_with(kMain) || run.script.empty()) return type;
  std::string_view script = run.script.name();
  return fmt::format("{}.{}", take_until(script, '.'), type.substr(kMain.size()));
}

std::string explain_last_run(const launch::Summary& run, const Explained& subject) {
  std::string text;
  for (const launch::Hidden& hidden : run.hidden) {
    if (!is_one_of(name_in_source(hidden.type, run), subject.names)) continue;
    const std::string place =
        hidden.file.empty()
            ? ""
            : fmt::format(", first at {}:{}", os::for_display(hidden.file).string(), hidden.line);
    text += report::printable(fmt::format("The last run hid {} ({}){}.",
                                          report::counted(hidden.count, "value"), hidden.reason,
                                          place));
    text += '\n';
  }
  return text.empty() ? text : text + '\n';
}

// Those that `reprlint run` would load here, as far as the last one shows.
std::vector<Path> lists_for_a_run(const launch::Summary& run) {
  std::vector<Path> lists;
  for (const Path& list : workspace::lists_in_effect({})) lists.push_back(os::absolute(list));
  if (os::environment_variable("REPRLINT_EXCLUDE")) return lists;
  for (const Path& list : run.lists) {
    if (os::is_file(list) && !is_one_of(list, lists)) lists.push_back(list);
  }
  return lists;
}

std::string explain_type(ExplainOptions options) {
  const launch::Summary run = options.lists.empty() ? launch::last_run() : launch::Summary();
  if (!options.python && os::is_file(run.python)) options.python = run.python;
  const std::string as_given = std::exchange(options.subject, name_in_source(options.subject, run));
  Explained subject = study(options);
  subject.names.push_back(as_given);
  const std::vector<Path> lists = options.lists.empty() ? lists_for_a_run(run) : options.lists;
  std::string text;
  for (const Path& path : lists) {
    const list::List list = list::read(path.string());
    for (const std::string& warning : list.warnings) report::warn(warning);
    for (const list::Line& line : list.lines) text += explain_line(line, path, subject);
  }

  const std::string name = report::printable(options.subject);
  if (text.empty()) {
    const bool is_dotted = options.subject.find('.') != std::string::npos;
    if (!is_dotted && !subject.has_source) {
      throw Error(scan::unknown_rule(options.subject) + " A type needs its module: pkg.mod.Class");
    }
    text = lists.empty()
               ? fmt::format("No entry matches {}: there is no exclude list here.\n\n", name)
               : fmt::format("No entry matches {}.\n\n", name);
  }
  text.insert(0, explain_last_run(run, subject));
  for (const report::Group& group : report::fold(subject.findings)) {
    text += report::render_group(group, {.style = report::output_style()});
  }
  if (subject.findings.empty()) {
    text += subject.has_source ? "A scan of its source finds nothing.\n\n"
                               : "Its source was not found.\n\n";
  }
  text.pop_back();
  return text;
}

}  // namespace

int explain_command(const ExplainOptions& options) {
  if (options.subject.empty()) {
    report::print_result(list_rules("ALL"));
  } else {
    report::print_result(scan::is_selector(options.subject) ? explain_rules(options.subject)
                                                            : explain_type(options));
  }
  return kExitClean;
}

}  // namespace reprlint::cli
