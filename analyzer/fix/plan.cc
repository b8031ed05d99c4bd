#include "analyzer/fix/plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analyzer/fix/cures.h"
#include "analyzer/flow/examine.h"
#include "analyzer/model/program.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

// A cure may need as many rounds as its hook reads fields.
constexpr int kMaxRounds = 32;

using Key = std::tuple<std::string, std::string, const rules::Rule*>;

Key key_of(const rules::Finding& finding) {
  return {finding.place.file, finding.type, finding.rule};
}

std::set<Key> keys_of(const report::Report& report) {
  std::set<Key> keys;
  for (const rules::Finding& finding : report.findings) keys.insert(key_of(finding));
  return keys;
}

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
    std::vector<Place> places;
    for (std::size_t i = 0; i < source->classes().size(); ++i) {
      if (source->file().module + "." + source->classes()[i]->qualified_name == finding.type) {
        places.push_back({file->second, i});
      }
    }
    return places;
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
  return is_new;
}

class Planner {
 public:
  Planner(const scan::Session& session, const scan::Request& request)
      : prepared_(session.prepare(request)),
        catalog_(prepared_.config.catalog),
        original_(prepared_.project, catalog_),
        before_(scan_of(prepared_.project)) {}

  Plan run() && {
    find_mends();
    do {
      const workspace::Project project = edited_project();
      plan_.remaining = plan_.changes.empty() ? before_ : scan_of(project);
    } while (reject_failures());

    const std::set<Key> left = keys_of(plan_.remaining);
    std::ranges::copy_if(before_.findings, std::back_inserter(plan_.mended),
                         [&](const auto& finding) { return !left.contains(key_of(finding)); });
    return std::move(plan_);
  }

 private:
  // A mend, and the findings that asked for it.
  struct Candidate {
    Mend mend;
    std::set<Key> findings;
  };

  // By file and offset, so that the order is fixed.
  using Candidates = std::map<std::pair<std::string, syntax::Offset>, Candidate>;

  static const outline::Module& source_of(const Mend& mend) {
    return *mend.target.module->source();
  }

  [[nodiscard]] report::Report scan_of(const workspace::Project& project) const {
    scan::Analysis analysis = prepared_;
    analysis.project = project;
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

  // False if it cannot be made, or had been made before this round and so did not help.
  bool add(const Mend& cure, const std::set<Key>& findings, const Candidates& known) {
    const workspace::File& file = source_of(cure).file();
    if (!original_.is_scanned(file) || workspace::is_notebook(file.path) || !can_write(cure))
      return false;
    const Candidates::key_type key{file.path, cure.target.statement->span.begin};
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
    for (const auto& [key, candidate] : candidates_) by_file[key.first].push_back(candidate.mend);
    plan_.changes.clear();
    for (const auto& [path, mends] : by_file) {
      const workspace::File& file = source_of(mends.front()).file();
      std::string bytes = project.workspace.read(file.real_path);
      if (std::optional<std::vector<Edit>> edits = edits_for(mends, bytes)) {
        project.workspace.set_overlay(file.real_path, edited(bytes, *edits));
        plan_.changes.push_back({file, std::move(bytes), std::move(*edits)});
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
             plan_.rejected.push_back({entry.first.first,
                                       source_of(mend).position(entry.first.second).line,
                                       "the fix to " + std::string(mend.target.statement->name) +
                                           " was left out: " + reason});
             return true;
           }) > 0;
  }

  // Those in the finding's class or its bases; failing that, in its trail's files; failing that,
  // all.
  bool reject_causes_of(const rules::Finding& finding) {
    const std::string reason =
        "it would give " + finding.type + " " + std::string(finding.rule->code);
    const auto is_inherited = [&](const Candidate& each) {
      return std::ranges::any_of(original_.places_of(finding), [&](const Place& place) {
        const std::optional<Subject> subject = original_.at(place);
        const model::Class* owner = each.mend.target.owner;
        return subject && subject->cls != nullptr && owner != nullptr &&
               subject->cls->derives_from(*owner);
      });
    };
    const auto is_on_trail = [&](const Candidate& each) {
      return std::ranges::any_of(finding.trail, [&](const rules::Step& step) {
        return step.place.file == source_of(each.mend).file().path;
      });
    };
    return reject(reason, is_inherited) || reject(reason, is_on_trail) ||
           reject(reason, [](const Candidate&) { return true; });
  }

  // Returns whether the rest must be checked again.
  bool reject_failures() {
    const std::set<Key> known = keys_of(before_);
    for (const rules::Finding& finding : plan_.remaining.findings) {
      // An exception in place of an endless recursion is what a fix is for.
      if (known.contains(key_of(finding)) || finding.rule->kind == "raises") continue;
      if (original_.places_of(finding).empty()) continue;  // about a comment, not about code
      if (reject_causes_of(finding)) return true;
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
             return std::ranges::includes(left, each.findings);
           });
  }

  scan::Analysis prepared_;
  catalog::Catalog catalog_;
  Version original_;
  report::Report before_;
  Candidates candidates_;
  Plan plan_;
};

}  // namespace

Plan plan_fixes(const scan::Session& session, const scan::Request& request) {
  return Planner(session, request).run();
}

}  // namespace reprlint::fix
