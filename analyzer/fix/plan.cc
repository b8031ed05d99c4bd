#include "analyzer/fix/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analyzer/fix/cures.h"
#include "analyzer/fix/execution.h"
#include "analyzer/flow/examine.h"
#include "analyzer/model/program.h"
#include "analyzer/workspace/decode.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

// A cure may need as many rounds as its hook reads fields.
constexpr int kMaxRounds = 32;

// Each fix that fails may cost another scan. A report goes without fixes sooner than wait for more.
constexpr int kMaxChecksInFocus = 8;

using Key = std::tuple<std::string, std::string, const rules::Rule*>;

Key key_of(const rules::Finding& finding) {
  return {finding.place.file, finding.type, finding.rule};
}

std::set<Key> keys_of(const report::Report& report) {
  std::set<Key> keys;
  for (const rules::Finding& finding : report.findings) keys.insert(key_of(finding));
  return keys;
}

bool may_be_cut(const rules::Rule& rule) { return rule.kind == "unbounded"; }

bool may_be_cured(const rules::Rule& rule) {
  constexpr std::string_view kRules[] = {"getattr-recursion", "repr-recursion",
                                         "swallowed-recursion", "repr-cycle"};
  return is_one_of(rule.name, kRules);
}

// Where a subject is. Mends add no class, so it is at the same place in edited text.
struct Place {
  std::size_t file;
  std::optional<std::size_t> cls;

  friend auto operator<=>(const Place&, const Place&) = default;
};

// The model of one version of the project.
class Version {
 public:
  Version(workspace::Project project, const catalog::Catalog& catalog)
      : project_(std::move(project)),
        library_(project_),
        program_(library_, catalog, project_.python_version) {
    for (std::size_t i = 0; i < project_.files.size(); ++i) files_[project_.files[i].path] = i;
  }

  [[nodiscard]] bool is_scanned(const workspace::File& file) const {
    return files_.contains(file.path) && &project_.files[files_.at(file.path)] == &file;
  }

  // Several if the name is defined more than once, as in both arms of an `if`.
  std::vector<Place> places_of(const rules::Finding& finding) {
    const auto file = files_.find(finding.place.file);
    const outline::Module* source =
        file != files_.end() ? library_.open(file->second).module : nullptr;
    if (source == nullptr) return {};
    if (finding.type == source->file().module) return {{file->second}};
    const auto [classes, is_new] = classes_.try_emplace(file->second);
    for (std::size_t i = 0; is_new && i < source->classes().size(); ++i) {
      classes->second[source->file().module + "." + source->classes()[i]->qualified_name].push_back(
          {file->second, i});
    }
    return classes->second[finding.type];
  }

  // Nothing if the file has changed meanwhile.
  std::optional<Subject> at(const Place& place) {
    const outline::Module* source = library_.open(place.file).module;
    if (source == nullptr || (place.cls && *place.cls >= source->classes().size()))
      return std::nullopt;
    const model::Module& module = program_.module(*source);
    return Subject{&module, place.cls ? &module.class_of(*source->classes()[*place.cls]) : nullptr};
  }

 private:
  workspace::Project project_;
  outline::Library library_;
  model::Program program_;
  std::map<std::string, std::size_t> files_;
  std::map<std::size_t, std::map<std::string, std::vector<Place>>> classes_;  // by file and type
};

// Returns whether anything was new.
bool merge(Mend& into, const Mend& cure) {
  bool is_new = cure.guards_reentry && !std::exchange(into.guards_reentry, true);
  for (const auto names : {&Mend::refused, &Mend::required}) {
    for (const std::string& name : cure.*names) {
      if (is_one_of(name, into.*names)) continue;
      (into.*names).push_back(name);
      is_new = true;
    }
  }
  for (const Cut& cut : cure.cuts) {
    if (std::ranges::count(into.cuts, cut) == 0) into.cuts.push_back(cut);
  }
  return is_new;
}

class Planner {
 public:
  Planner(scan::Analysis prepared, Options options)
      : prepared_(std::move(prepared)),
        options_(std::move(options)),
        catalog_(prepared_.config.catalog),
        original_(prepared_.project, catalog_),
        before_(scan_of(prepared_.project)) {}

  Plan run() && {
    find_mends();
    if (options_.cuts_reprs) add_cuts();
    int checks = 0;
    do {
      if (options_.focus && ++checks > kMaxChecksInFocus) return {};
      const workspace::Project project = edited_project();
      plan_.remaining = plan_.changes.empty() ? before_ : scan_of(project);
      const std::set<Key> left = keys_of(plan_.remaining);
      plan_.mended.clear();
      std::ranges::copy_if(before_.findings, std::back_inserter(plan_.mended),
                           [&](const auto& finding) { return !left.contains(key_of(finding)); });
    } while (reject_failures() || (options_.probe && reject_by_running()));

    const Index index = index_candidates();
    for (report::Diagnostic& finding : plan_.mended)
      finding.fix = fix_of(sites_for(finding, index));
    return std::move(plan_);
  }

 private:
  // A mend, and the findings that asked for it.
  struct Candidate {
    Mend mend;
    std::set<Key> findings;
  };

  // Of a mend, so that their order is fixed. A cut stands or falls apart from a function's cures.
  struct Site {
    std::string file;
    syntax::Offset offset;
    bool is_cut;

    friend auto operator<=>(const Site&, const Site&) = default;
  };

  using Candidates = std::map<Site, Candidate>;

  static const outline::Module& source_of(const Mend& mend) {
    return *mend.target.module->source();
  }

  [[nodiscard]] bool is_in_focus(const workspace::File& file) const {
    return !options_.focus || options_.focus->contains(file.path);
  }

  [[nodiscard]] report::Report scan_of(const workspace::Project& project) const {
    scan::Analysis analysis = prepared_;
    analysis.project = project;
    std::erase_if(analysis.project.files, [&](const auto& file) { return !is_in_focus(file); });
    scan::complete(analysis);
    return scan::take_report(analysis);
  }

  // Examines each subject again with the mends so far, until none asks for more.
  void find_mends() {
    std::map<Place, std::set<Key>> open;
    for (const rules::Finding& finding : before_.findings) {
      if (!may_be_cured(*finding.rule)) continue;
      for (const Place& place : original_.places_of(finding)) open[place].insert(key_of(finding));
    }
    for (int round = 0; round < kMaxRounds && !open.empty(); ++round) {
      Version version(edited_project(), catalog_);
      const Candidates known = candidates_;
      std::erase_if(open, [&](const auto& entry) {
        const auto& [place, findings] = entry;
        const std::optional<Subject> edited = version.at(place);
        const std::optional<Subject> original = original_.at(place);
        if (!edited || !original) return true;
        const flow::Facts facts = edited->cls != nullptr ? flow::examine(*edited->cls, {})
                                                         : flow::examine(*edited->module);
        const std::optional<Mend> cure = find_cure(facts, *edited, *original);
        return !cure || !add(*cure, findings, known);
      });
    }
  }

  void add_cuts() {
    for (const rules::Finding& finding : before_.findings) {
      if (!may_be_cut(*finding.rule)) continue;
      for (const Place& place : original_.places_of(finding)) {
        const model::Class* cls = original_.at(place).value_or(Subject{}).cls;
        if (cls == nullptr) continue;
        if (const auto cuts = find_cuts(flow::examine(*cls, {}), *cls)) {
          add(*cuts, {key_of(finding)}, {});
        }
      }
    }
  }

  // False if it cannot be made, or had been made before this round and so did not help.
  bool add(const Mend& cure, const std::set<Key>& findings, const Candidates& known) {
    const workspace::File& file = source_of(cure).file();
    if (!original_.is_scanned(file) || !is_in_focus(file) || workspace::is_notebook(file.path) ||
        !can_write(cure))
      return false;
    const Site key{file.path, cure.target.statement->span.begin, !cure.cuts.empty()};
    Candidate& candidate = candidates_.try_emplace(key, Candidate{{cure.target}}).first->second;
    merge(candidate.mend, cure);
    candidate.findings.insert(findings.begin(), findings.end());
    if (!known.contains(key)) return true;
    Mend earlier = known.at(key).mend;
    return merge(earlier, cure);
  }

  // Fills in the plan's changes, and lays them over the files.
  workspace::Project edited_project() {
    workspace::Project project = prepared_.project;
    std::map<std::string, std::vector<Mend>> by_file;
    for (const auto& [key, candidate] : candidates_) by_file[key.file].push_back(candidate.mend);
    plan_.changes.clear();
    for (const auto& [path, mends] : by_file) {
      const workspace::File& file = source_of(mends.front()).file();
      std::string bytes = project.workspace.read(file.real_path);
      auto source = workspace::decode_module(bytes).text;
      const bool is_unchanged = source && has_text(*mends.front().target.module, *source);
      if (auto edits = is_unchanged ? edits_for(mends, bytes, *source) : std::nullopt) {
        project.workspace.set_overlay(file.real_path, edited(bytes, edits->of_bytes));
        plan_.changes.push_back({file, std::move(bytes), std::move(source), std::move(*edits)});
      } else {
        reject("its file changed meanwhile, or has an encoding that cannot hold it",
               [&](const Candidate& each) { return &source_of(each.mend).file() == &file; });
      }
    }
    return project;
  }

  // Returns whether any was.
  bool reject(const std::string& reason, const auto& fails) {
    return std::erase_if(candidates_, [&](const auto& entry) {
             const Mend& mend = entry.second.mend;
             if (!fails(entry.second)) return false;
             plan_.warnings.push_back({entry.first.file,
                                       source_of(mend).position(entry.first.offset).line,
                                       "the fix to " + std::string(mend.target.statement->name) +
                                           " was left out: " + reason});
             return true;
           }) > 0;
  }

  bool is_inherited(const Candidate& candidate, const rules::Finding& finding) {
    return std::ranges::any_of(original_.places_of(finding), [&](const Place& place) {
      const std::optional<Subject> subject = original_.at(place);
      const model::Class* owner = candidate.mend.target.owner;
      return subject && subject->cls != nullptr && owner != nullptr &&
             subject->cls->derives_from(*owner);
    });
  }

  // Those in the finding's class or its bases, cuts first; failing that, in its trail's files;
  // failing that, all.
  bool reject_causes_of(const rules::Finding& finding, const std::string& reason) {
    const auto is_in_class = [&](const Candidate& each) { return is_inherited(each, finding); };
    const auto is_cut_in_class = [&](const Candidate& each) {
      return !each.mend.cuts.empty() && is_in_class(each);
    };
    const auto is_on_trail = [&](const Candidate& each) {
      return std::ranges::any_of(finding.trail, [&](const rules::Step& step) {
        return step.place.file == source_of(each.mend).file().path;
      });
    };
    return reject(reason, is_cut_in_class) || reject(reason, is_in_class) ||
           reject(reason, is_on_trail) || reject(reason, [](const Candidate&) { return true; });
  }

  // Returns whether the rest must be checked again.
  bool reject_failures() {
    const std::set<Key> known = keys_of(before_);
    for (const rules::Finding& finding : plan_.remaining.findings) {
      // An exception in place of an endless recursion is what a fix is for.
      if (known.contains(key_of(finding)) || finding.rule->kind == "raises") continue;
      if (original_.places_of(finding).empty()) continue;  // about a comment, not about code
      if (reject_causes_of(finding,
                           fmt::format("it would give {} {}", finding.type, finding.rule->code)))
        return true;
    }
    const auto warnings_in = [](const report::Report& report, const Candidate& each) {
      return std::ranges::count(report.warnings, source_of(each.mend).file().path,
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

  // Likewise. The first run is of the files as they are, for what the second is compared with.
  bool reject_by_running() {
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
                      return is_broken(source_of(each.mend).file().module);
                    }) ||
             reject(why, [](const Candidate&) { return true; });
    }
    for (const rules::Finding& seen : run.observed) {
      const std::string why =
          fmt::format("with it, running {} gave {}", seen.type, seen.rule->code);
      const auto mended = std::ranges::find_if(
          plan_.mended, [&](const auto& each) { return is_alike(each, seen); });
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

  // The candidates' sites, by each way in which one may bear on a finding.
  struct Index {
    std::multimap<Key, Site> by_asker;
    std::multimap<const model::Class*, Site> hooks_by_owner;
    std::multimap<std::pair<std::string, int>, Site> functions_by_line;
  };

  [[nodiscard]] Index index_candidates() const {
    Index index;
    for (const auto& [site, candidate] : candidates_) {
      const Target& target = candidate.mend.target;
      for (const Key& key : candidate.findings) index.by_asker.emplace(key, site);
      if (!candidate.mend.refused.empty()) index.hooks_by_owner.emplace(target.owner, site);
      if (site.is_cut || target.statement->cls != nullptr) continue;
      const outline::Module& source = source_of(candidate.mend);
      const int last = source.position(target.statement->span.end - 1).line;
      for (int line = source.position(site.offset).line; line <= last; ++line) {
        index.functions_by_line.emplace(std::pair(site.file, line), site);
      }
    }
    return index;
  }

  // A recursion may also have been mended by what a base, or a partner in a cycle, asked for.
  std::set<Site> sites_for(const rules::Finding& finding, const Index& index) {
    std::set<Site> sites;
    const auto take = [&](auto found) {
      for (; found.first != found.second; ++found.first) sites.insert(found.first->second);
    };
    take(index.by_asker.equal_range(key_of(finding)));
    if (may_be_cut(*finding.rule)) return sites;
    for (const rules::Step& step : finding.trail) {
      take(index.functions_by_line.equal_range({step.place.file, step.place.line}));
    }
    for (const Place& place : original_.places_of(finding)) {
      const model::Class* cls = original_.at(place).value_or(Subject{}).cls;
      if (cls == nullptr) continue;
      for (const model::Class* base : cls->mro()) take(index.hooks_by_owner.equal_range(base));
    }
    return sites;
  }

  // That part of the changes; null if it is empty.
  std::shared_ptr<const report::Fix> fix_of(const std::set<Site>& sites) {
    auto& known = fixes_[sites];
    if (known || sites.empty()) return known;

    report::Fix fix{.changes_output = sites.begin()->is_cut};
    std::vector<Mend> mends;
    for (const FileChange& change : plan_.changes) {
      const std::size_t earlier = mends.size();
      for (const Site& site : sites) {
        if (site.file == change.file.path) mends.push_back(candidates_.at(site).mend);
      }
      if (mends.size() == earlier) continue;
      const auto edits = edits_for(std::span(mends).subspan(earlier), change.bytes, *change.source);
      if (!edits) return nullptr;
      fix.edits.insert(fix.edits.end(), edits->of_text.begin(), edits->of_text.end());
    }
    fix.title = title_of(mends);
    return known = std::make_shared<const report::Fix>(std::move(fix));
  }

  scan::Analysis prepared_;
  Options options_;
  catalog::Catalog catalog_;
  Version original_;
  report::Report before_;
  Candidates candidates_;
  std::optional<Execution> unedited_run_;
  std::map<std::set<Site>, std::shared_ptr<const report::Fix>> fixes_;
  Plan plan_;
};

}  // namespace

Plan plan_fixes(scan::Analysis prepared, const Options& options) {
  return Planner(std::move(prepared), options).run();
}

void attach_fixes(std::span<report::Diagnostic> findings, scan::Analysis prepared,
                  const std::function<bool(const report::Diagnostic&)>& is_wanted) {
  const auto& files = prepared.project.files;
  const auto is_editable = [&](const std::string& path) {
    const auto file = std::ranges::lower_bound(files, path, {}, &workspace::File::path);
    return file != files.end() && file->path == path && !file->is_installed;
  };
  std::set<std::string> focus;
  for (const report::Diagnostic& finding : findings) {
    if (!may_be_cured(*finding.rule) && !may_be_cut(*finding.rule)) continue;
    if (!is_editable(finding.place.file) || (is_wanted && !is_wanted(finding))) continue;
    focus.insert(finding.place.file);
    for (const rules::Step& step : finding.trail) {
      if (is_editable(step.place.file)) focus.insert(step.place.file);
    }
  }
  if (focus.empty()) return;

  // Installed files stay importable. Left in, they would be copied for each version.
  std::erase_if(prepared.project.files, std::mem_fn(&workspace::File::is_installed));
  std::map<Key, std::shared_ptr<const report::Fix>> fixes;
  const Plan plan =
      plan_fixes(std::move(prepared), {.cuts_reprs = true, .focus = std::move(focus)});
  for (const report::Diagnostic& finding : plan.mended) fixes[key_of(finding)] = finding.fix;
  for (report::Diagnostic& finding : findings) {
    if (const auto found = fixes.find(key_of(finding)); found != fixes.end()) {
      finding.fix = found->second;
    }
  }
}

}  // namespace reprlint::fix
