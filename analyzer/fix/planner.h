// Proposes patches, drops those that fail a check, and gives each finding its share of the rest.
// Private to this stage.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "analyzer/fix/execution.h"
#include "analyzer/fix/plan.h"
#include "analyzer/fix/version.h"

namespace reprlint::fix {

// A finding, wherever an edit moves it in its file.
using Key = std::tuple<std::string, std::string, const rules::Rule*>;
Key key_of(const rules::Finding& finding);
std::set<Key> keys_of(const report::Report& report);

// What mends a rule's findings.
enum class Remedy : std::uint8_t { kNone, kStopRecursion, kConvertError, kCut, kHide };
Remedy remedy_for(const rules::Rule& rule);

class Planner {
 public:
  Planner(scan::Analysis prepared, Options options);

  Plan run() &&;

 private:
  // A patch, and the findings that asked for it.
  struct Candidate {
    Patch patch;
    std::set<Key> findings;
  };

  // Of a patch, so that their order is fixed. A cut stands or falls apart from a function's cures.
  struct Site {
    std::string file;
    syntax::Offset offset;
    bool changes_output;

    friend auto operator<=>(const Site&, const Site&) = default;
  };

  using Candidates = std::map<Site, Candidate>;

  static const outline::Module& source_of(const Patch& patch) {
    return *patch.target.module->source();
  }

  [[nodiscard]] bool is_in_focus(const workspace::File& file) const {
    return !options_.focus || options_.focus->contains(file.path);
  }

  [[nodiscard]] report::Report scan_of(const workspace::Project& project) const;

  // Fills in the plan's changes, and lays them over the files.
  workspace::Project edited_project();

  // proposals.cc

  // Examines each subject again with the patches so far, until none asks for more.
  void find_patches();

  // Those that one look at the files as they are can find.
  void add_direct_patches();
  [[nodiscard]] std::vector<Patch> find_direct_patches(Remedy remedy, const Subject& subject) const;

  [[nodiscard]] bool may_edit(const model::Module& module) const;

  // False if it cannot be made, or had been made before this round and so did not help.
  bool add(const Patch& cure, const std::set<Key>& findings, const Candidates& known);

  // checks.cc

  // Returns whether any was.
  bool reject(const std::string& reason, const std::function<bool(const Candidate&)>& fails);

  bool is_inherited(const Candidate& candidate, const rules::Finding& finding);

  // Those in the finding's class or its bases, cuts first; failing that, in its trail's files;
  // failing that, all.
  bool reject_causes_of(const rules::Finding& finding, const std::string& reason);

  // Returns whether the rest must be checked again.
  bool reject_failures();

  // Likewise. The first run is of the files as they are, for what the second is compared with.
  bool reject_by_running();

  // shares.cc

  // The candidates' sites, by each way in which one may bear on a finding.
  struct Index {
    std::multimap<Key, Site> by_asker;
    std::multimap<const model::Class*, Site> hooks_by_owner;
    std::multimap<std::pair<std::string, int>, Site> functions_by_line;
  };

  [[nodiscard]] Index index_candidates() const;

  // A recursion may also have been mended by what a base, or a partner in a cycle, asked for.
  std::set<Site> sites_for(const rules::Finding& finding, const Index& index);

  // That part of the changes; null if it is empty.
  std::shared_ptr<const report::Fix> fix_of(const std::set<Site>& sites);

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

}  // namespace reprlint::fix
