// Drops each patch that leaves its finding, brings a new one, or fails when it is run.
#include <fmt/format.h>

#include <algorithm>

#include "analyzer/fix/planner.h"

namespace reprlint::fix {

bool Planner::reject(const std::string& reason,
                     const std::function<bool(const Candidate&)>& fails) {
  return std::erase_if(candidates_, [&](const auto& entry) {
           const Patch& patch = entry.second.patch;
           if (!fails(entry.second)) return false;
           const std::string_view name = patch.target.statement->name;
           plan_.warnings.push_back({entry.first.file,
                                     source_of(patch).position(entry.first.offset).line,
                                     fmt::format("the fix to {} was left out: {}",
                                                 name.empty() ? "this line" : name, reason)});
           return true;
         }) > 0;
}

bool Planner::is_inherited(const Candidate& candidate, const rules::Finding& finding) {
  return std::ranges::any_of(original_.places_of(finding), [&](const Place& place) {
    const std::optional<Subject> subject = original_.at(place);
    const model::Class* owner = candidate.patch.target.owner;
    return subject && subject->cls != nullptr && owner != nullptr &&
           subject->cls->derives_from(*owner);
  });
}

bool Planner::reject_causes_of(const rules::Finding& finding, const std::string& reason) {
  const auto is_in_class = [&](const Candidate& each) { return is_inherited(each, finding); };
  const auto is_cut_in_class = [&](const Candidate& each) {
    return !each.patch.flag().empty() && is_in_class(each);
  };
  const auto is_on_trail = [&](const Candidate& each) {
    return std::ranges::any_of(finding.trail, [&](const rules::Step& step) {
      return step.place.file == source_of(each.patch).file().path;
    });
  };
  return reject(reason, is_cut_in_class) || reject(reason, is_in_class) ||
         reject(reason, is_on_trail) || reject(reason, [](const Candidate&) { return true; });
}

bool Planner::reject_failures() {
  const std::set<Key> known = keys_of(before_);
  for (const rules::Finding& finding : plan_.remaining.findings) {
    // An exception in place of an endless recursion is what a fix is for.
    if (known.contains(key_of(finding)) || finding.rule->kind == "raises") continue;
    Key recursion = key_of(finding);
    std::get<const rules::Rule*>(recursion) = rules::find_rule("RL101");
    if (finding.rule->kind == "lookup" && known.contains(recursion)) continue;
    if (original_.places_of(finding).empty()) continue;  // about a comment, not about code
    if (reject_causes_of(finding,
                         fmt::format("it would give {} {}", finding.type, finding.rule->code)))
      return true;
  }
  const auto warnings_in = [](const report::Report& report, const Candidate& each) {
    return std::ranges::count(report.warnings, source_of(each.patch).file().path,
                              &workspace::Warning::file);
  };
  const std::set<Key> left = keys_of(plan_.remaining);
  const bool breaks = reject("the edited file gives a warning", [&](const Candidate& each) {
    return warnings_in(plan_.remaining, each) > warnings_in(before_, each);
  });
  return breaks || reject("the finding would remain", [&](const Candidate& each) {
           return std::ranges::all_of(each.findings,
                                      [&](const Key& key) { return left.contains(key); });
         });
}

bool Planner::reject_by_running() {
  if (plan_.changes.empty()) return false;
  if (!unedited_run_) {
    unedited_run_ = execute(prepared_, *options_.probe, plan_, /*is_edited=*/false);
    for (const auto& [module, reason] : unedited_run_->failures) {
      plan_.warnings.push_back({.file = module, .reason = reason});
    }
  }
  const Execution run = execute(prepared_, *options_.probe, plan_, /*is_edited=*/true);
  const auto is_broken = [&](const std::string& module) {
    return run.failures.contains(module) && !unedited_run_->failures.contains(module);
  };
  for (const auto& [module, reason] : run.failures) {
    if (!is_broken(module)) continue;
    const std::string why = fmt::format("with it, {} failed ({})", module, reason);
    return reject(why,
                  [&](const Candidate& each) {
                    return is_broken(source_of(each.patch).file().module);
                  }) ||
           reject(why, [](const Candidate&) { return true; });
  }
  for (const rules::Finding& seen : run.observed) {
    const std::string why = fmt::format("with it, running {} gave {}", seen.type, seen.rule->code);
    const auto mended =
        std::ranges::find_if(plan_.mended, [&](const auto& each) { return is_alike(each, seen); });
    const bool is_new_fault =
        seen.rule->severity == rules::Severity::kError && !unedited_run_->shows(seen);
    if (mended == plan_.mended.end() && !is_new_fault) continue;
    return reject_causes_of(mended != plan_.mended.end() ? *mended : seen, why);
  }
  for (report::Diagnostic& finding : plan_.mended) {
    finding.evidence.emplace();
    if (unedited_run_->shows(finding) && run.clears(finding)) {
      finding.evidence->status = report::Status::kConfirmed;
    }
  }
  return false;
}

}  // namespace reprlint::fix
