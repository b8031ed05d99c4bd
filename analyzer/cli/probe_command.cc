// `reprlint probe`
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "analyzer/cli/options.h"
#include "analyzer/cli/summary.h"
#include "analyzer/probe/survey.h"
#include "analyzer/probe/verdicts.h"
#include "analyzer/report/console.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/ignores.h"
#include "analyzer/scan/lists.h"
#include "analyzer/scan/selection.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/environment.h"
#include "analyzer/workspace/roots.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "common/support/text.h"

namespace reprlint::cli {
namespace {

using probe::Failure;
using probe::Outcome;
using probe::Package;
using probe::Plan;
using probe::Settings;
using probe::Subject;
using probe::Survey;
using probe::Trial;
using probe::Verdicts;
using probe::Worker;

bool is_in(std::string_view name, std::string_view package) {
  return name.starts_with(package) &&
         (name.size() == package.size() || name[package.size()] == '.');
}

Settings settings_for(const ProbeOptions& options, const workspace::Config& config) {
  const Path python = workspace::find_environment({}, {"."}, options.analysis.python).python;
  if (python.empty())
    throw Error("found no Python interpreter to probe with; name one with --python");
  return {.python = python,
          .search_paths = config.search_paths,
          .setup = options.setup,
          .timeout = std::chrono::duration<double>(options.timeout),
          .memory = options.megabytes << 20U};
}

Package find_package(Worker& worker, const std::string& name, const Settings& settings) {
  if (name.empty() ||
      !std::ranges::all_of(name, [](char c) { return c == '.' || is_word_byte(c); })) {
    throw Error(fmt::format("cannot probe {}: give the name that it is imported by", name));
  }
  try {
    Package package = worker.find(name);
    if (package.modules.empty())
      throw Failure("it is not installed for " + settings.python.string());
    return package;
  } catch (const Failure& failure) {
    throw Error(fmt::format("cannot probe {}: {}", name, failure.what()));
  }
}

std::vector<Package> find_packages(const std::vector<std::string>& names,
                                   const Settings& settings) {
  const os::DeferredInterrupts interrupts;
  Worker worker(settings);
  std::vector<Package> packages;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    packages.push_back(find_package(worker, name, settings));
  }
  return packages;
}

// Whether the module is one of the packages' programs or tests, which are not probed.
bool is_left_out(const std::string& module, std::span<const Package> packages) {
  const auto holds = [&](const Package& package) { return is_in(module, package.name); };
  const auto lists = [&](const Package& package) {
    return std::ranges::binary_search(package.modules, module);
  };
  return std::ranges::any_of(packages, holds) && std::ranges::none_of(packages, lists);
}

// Scans the packages' source. With none, as for an extension module, it only chooses the rules.
scan::Analysis scan_sources(scan::Request options, const Plan& plan,
                            const workspace::Config& config) {
  for (const Package& package : plan.packages) {
    for (const auto& source : package.sources) options.paths.push_back(os::for_display(source));
  }
  options.python = plan.settings.python;
  if (!config.file.empty()) options.config = config.file;
  if (options.paths.empty()) {
    return {.config = config, .rules = scan::choose_rules(std::array{config.rules, options.rules})};
  }
  scan::Analysis analysis = scan::Session().prepare(options);
  std::erase_if(analysis.project.files, [&](const workspace::File& file) {
    return is_left_out(file.module, plan.packages);
  });
  scan::complete(analysis);
  return analysis;
}

Survey survey_to_the_end(const Plan& plan) {
  const os::DeferredInterrupts interrupts;
  return survey(plan);
}

// Old entries stay for a module that could not be probed this time.
list::Update update_for(const Plan& plan, const Survey& found, const Verdicts& verdicts,
                        const scan::Analysis& analysis) {
  list::Update update{.author = list::Author::kProbe};
  for (const rules::Finding* finding : scan::findings_to_list(verdicts.listed)) {
    update.entries.push_back(scan::commented_entry(*finding));
  }
  update.in_scope = [&](const list::Entry& entry) {
    const auto holds = [&](const Package& package) { return is_in(entry.pattern, package.name); };
    const auto failed = [&](const auto& failure) { return is_in(entry.pattern, failure.first); };
    return scan::is_written_by(entry, analysis.rules) &&
           std::ranges::any_of(plan.packages, holds) &&
           std::ranges::none_of(found.failures, failed);
  };
  return update;
}

std::vector<workspace::Warning> warnings_of(const Survey& found) {
  std::vector<workspace::Warning> warnings;
  warnings.reserve(found.failures.size());
  for (const auto& [module, reason] : found.failures)
    warnings.push_back({.file = module, .reason = reason});
  for (const Subject& subject : found.subjects) {
    const auto lost = std::ranges::find_if(subject.observations, [](const auto& each) {
      return each.first != Trial::kSize && each.second.fatal &&
             each.second.outcome == Outcome::kUntried;
    });
    if (lost == subject.observations.end()) continue;
    warnings.push_back(
        {.file = subject.name,
         .reason = fmt::format("not tried: making a blank instance did not return ({})",
                               lost->second.detail)});
  }
  return warnings;
}

// Each class counts once, under the gravest thing that it did.
std::map<Outcome, std::size_t> count_outcomes(const Survey& found) {
  std::map<Outcome, std::size_t> counts;
  for (const Subject& subject : found.subjects) {
    if (!subject.is_class) continue;
    Outcome gravest = subject.observations.empty() ? Outcome::kFine : Outcome::kUntried;
    for (const auto& [trial, seen] : subject.observations) {
      // Raising is what a failing lookup should do.
      const bool is_right = seen.outcome == Outcome::kBounded ||
                            (trial == Trial::kLookup && seen.outcome == Outcome::kRaises);
      gravest = std::max(gravest, is_right ? Outcome::kFine : seen.outcome);
    }
    ++counts[gravest];
  }
  return counts;
}

// Also adds its numbers to the report.
std::string summarise(report::Report& report, const Survey& found) {
  std::size_t classes = 0;
  std::vector<std::string> outcomes;
  for (const auto& [outcome, count] : count_outcomes(found)) {
    classes += count;
    outcomes.push_back(fmt::format("{} {}", name_of(outcome), report::grouped(count)));
    report.counts.push_back({std::string(name_of(outcome)), count});
  }
  report.counts.insert(report.counts.begin(), {{"modules", found.modules},
                                               {"failed_modules", found.failures.size()},
                                               {"classes", classes}});

  std::string text = fmt::format("Probed {} in {}", report::counted(classes, "class"),
                                 report::counted(found.modules, "module"));
  if (!found.failures.empty()) text += fmt::format(", of which {} failed", found.failures.size());
  if (classes > 0) text += fmt::format(": {}", fmt::join(outcomes, ", "));
  return text + ".\n" + count_observed(report);
}

}  // namespace

int probe_command(const ProbeOptions& options) {
  const OutputOptions& output = options.output;
  // A file that cannot be updated is refused now, and not after minutes of probing.
  if (output.list && os::is_file(*output.list)) list::check(*output.list, {});
  const workspace::Config config = scan::Session().configuration(options.analysis);
  probe::Plan plan{.settings = settings_for(options, config), .threads = options.analysis.threads};
  plan.packages = find_packages(options.packages, plan.settings);

  const scan::Analysis analysis = scan_sources(options.analysis, plan, config);
  plan.suspicions = analysis.result.findings;
  plan.describe_raising = std::ranges::count(analysis.rules, "raises", &rules::Rule::kind) > 0;
  const probe::Survey found = survey_to_the_end(plan);
  probe::Verdicts verdicts = probe::judge(plan, found, analysis.rules);

  std::string next;
  if (output.list) {
    const list::Outcome outcome =
        list::write(output.list->string(), update_for(plan, found, verdicts, analysis));
    for (const std::string& warning : outcome.warnings) report::warn(warning);
    next = describe_written(*output.list, outcome);
  }

  report::Report report{.findings = std::move(verdicts.observed),
                        .not_reproduced = std::move(verdicts.not_reproduced),
                        .warnings = warnings_of(found)};
  scan::Ignores ignores(analysis);
  report.counts = {
      {"ignored", ignores.drop(report.findings) + ignores.drop(*report.not_reproduced)}};
  ignores.add_warnings(report.warnings);
  report::put_worst_first(report.findings);
  const std::string summary = summarise(report, found);
  if (!output.list && output.format == "text" && !report.findings.empty()) {
    next = fmt::format("To keep tracers away from these, add: -o {}\n", workspace::kDefaultList);
  }
  report::print_warnings(report.warnings, /*all=*/true);
  print_report(report, output);
  print_closing(summary + next, output);

  for (const probe::Package& package : plan.packages) {
    if (const auto failure = found.failures.find(package.name); failure != found.failures.end()) {
      throw Error(fmt::format("cannot probe {}: {}", package.name, failure->second));
    }
  }
  return exit_code(!output.list && has_failure(report, failing_severity(output, config)), output);
}

}  // namespace reprlint::cli
