#include "analyzer/cli/lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <system_error>
#include <utility>

#include "analyzer/cli/paths.h"
#include "analyzer/cli/spelling.h"
#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"
#include "common/platform/process.h"

namespace reprlint::cli {
namespace fs = std::filesystem;
namespace {

// A name alone cannot tell a deleted module from one that another path holds. So a scan's comment
// ends with an origin: the folder that the class is imported from, relative to the list. A folder
// elsewhere has none, since its path would hold for one machine only.
constexpr std::string_view kFromFolder = "  # from ";
constexpr std::string_view kFromEnvironment = "  # installed in ";

std::string origin_of(const workspace::File& file, const fs::path& list_folder) {
  const fs::path folder = file.is_installed
                              ? workspace::enclosing_environment(file.root).value_or(file.root)
                              : file.root;
  if (!is_within(folder, list_folder)) return {};
  return fmt::format("{}{}", file.is_installed ? kFromEnvironment : kFromFolder,
                     report::printable(folder.lexically_relative(list_folder).string()));
}

std::string_view origin_in(std::string_view comment) {
  const std::string_view last = comment.substr(std::min(comment.rfind("  # "), comment.size()));
  return last.starts_with(kFromFolder) || last.starts_with(kFromEnvironment) ? last : "";
}

// Which old entries a scan speaks for.
class Scope {
 public:
  Scope(const Analysis& analysis, const fs::path& list)
      : list_folder_(resolved(normalised(list).parent_path())), rules_(analysis.rules) {
    std::set<std::string> unread;
    for (const workspace::Warning& warning : analysis.result.warnings) {
      if (warning.line == 0) unread.insert(warning.file);
    }
    for (const workspace::File& file : analysis.project.files) {
      const auto [origin, is_new] = origins_.try_emplace(file.root);
      if (is_new) origin->second = origin_of(file, list_folder_);
      origin_by_file_[file.path] = origin->second;
      if (!unread.contains(file.path))
        read_.insert((fs::path(file.root) / file.short_path).string());
    }
    for (const fs::path& path : analysis.paths) paths_.push_back(resolved(path));
    if (!analysis.config.file.empty()) {
      const fs::path config = resolved(analysis.config.file);
      const fs::path name = is_within(config, list_folder_)
                                ? config.lexically_relative(list_folder_)
                                : config.filename();
      barrier_comment_ = fmt::format("catalog{}{}", kFromFolder, report::printable(name.string()));
    }
  }

  std::string origin(const std::string& file) const {
    const auto found = origin_by_file_.find(file);
    return found == origin_by_file_.end() ? "" : found->second;
  }

  const std::string& barrier_comment() const { return barrier_comment_; }

  bool operator()(const list::Entry& entry) const {
    if (entry.barrier) return entry.comment == barrier_comment_;
    if (!is_written_by(entry, rules_)) return false;

    const std::string_view origin = origin_in(entry.comment);
    if (origin.starts_with(kFromFolder)) {
      const fs::path folder = normalised(list_folder_ / origin.substr(kFromFolder.size()));
      if (is_gone(home_of(entry.pattern, folder))) return true;
    }
    return std::ranges::any_of(origins_, [&](const auto& known) {
      const auto& [root, its_origin] = known;
      if (!origin.empty() && origin != its_origin) return false;
      const fs::path home = home_of(entry.pattern, root);
      // With no origin, only a package that is still there shows that the entry came from here.
      const bool came_from_here = !origin.empty() || home.parent_path() != root;
      return read_.contains(home.string()) || (came_from_here && is_gone(home));
    });
  }

 private:
  bool is_gone(const fs::path& file) const {
    std::error_code error;
    return std::ranges::any_of(paths_,
                               [&](const fs::path& path) { return is_within(file, path); }) &&
           !fs::exists(file, error) && !error;
  }

  fs::path list_folder_;
  std::vector<const rules::Rule*> rules_;
  std::vector<fs::path> paths_;
  std::set<std::string> read_;                  // each file, as home_of() spells it
  std::map<std::string, std::string> origins_;  // by the folder that files are imported from
  std::map<std::string, std::string> origin_by_file_;
  std::string barrier_comment_;
};

}  // namespace

std::vector<fs::path> lists_in_effect() {
  std::vector<fs::path> lists;
  if (const std::optional<std::string> named = os::environment_variable("REPRLINT_EXCLUDE")) {
    std::istringstream paths(*named);
    for (std::string path; std::getline(paths, path, ':');) {
      if (!path.empty()) lists.emplace_back(path);
    }
    return lists;
  }
  for (const fs::path& folder : upward_from(".")) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / kDefaultList, ignored)) return {folder / kDefaultList};
  }
  return lists;
}

list::Entry commented_entry(const rules::Finding& finding) {
  list::Entry entry = finding.entry.value();
  entry.comment = fmt::format("{} {}", finding.rule->code,
                              finding.trail.empty() ? report::printable(finding.message)
                                                    : report::describe(finding.trail.back()));
  return entry;
}

std::vector<const rules::Finding*> findings_to_list(std::span<const rules::Finding> all) {
  std::vector<const rules::Finding*> findings;
  for (const rules::Finding& finding : all) findings.push_back(&finding);
  std::ranges::stable_sort(findings, {}, [](const rules::Finding* finding) {
    return report::severity_rank(*finding->rule);
  });
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(findings, [&](const rules::Finding* finding) {
    return !finding->entry ||
           !seen.emplace(list::format_entry(*finding->entry), finding->place.file).second;
  });
  return findings;
}

bool is_written_by(const list::Entry& entry, std::span<const rules::Rule* const> rules) {
  return std::ranges::any_of(
      rules, [&](const rules::Rule* rule) { return entry.comment.starts_with(rule->code); });
}

list::Update scan_update(const Analysis& analysis, const fs::path& list) {
  Scope scope(analysis, list);
  list::Update update{.author = list::Author::kScan};
  for (const rules::Finding* finding : findings_to_list(analysis.result.findings)) {
    list::Entry entry = commented_entry(*finding);
    entry.comment += scope.origin(finding->place.file);
    update.entries.push_back(entry);
    for (const std::string& size : finding->other_sizes) {
      entry.over = size;
      update.entries.push_back(entry);
    }
  }
  for (list::Entry barrier : analysis.result.barriers) {
    barrier.comment = scope.barrier_comment();
    update.entries.push_back(std::move(barrier));
  }
  update.in_scope = std::move(scope);
  return update;
}

std::string describe_written(const fs::path& list, const list::Outcome& outcome) {
  const std::string name = report::printable(list.string());
  const std::string entries = report::counted(outcome.entries, "entry");
  const std::string done = outcome.stale
                               ? fmt::format("Wrote {}: {} ({} added, {} removed).", name, entries,
                                             report::grouped(outcome.added.size()),
                                             report::grouped(outcome.removed.size()))
                               : fmt::format("{} is up to date: {}.", name, entries);
  const bool is_found = std::ranges::any_of(lists_in_effect(), [&](const fs::path& each) {
    return normalised(each) == normalised(list);
  });
  const std::string setting =
      is_found
          ? ""
          : fmt::format("REPRLINT_EXCLUDE={} ", report::printable(shell_quoted(list.string())));
  return fmt::format("{}\nTo trace with it: {}reprlint run -- COMMAND\n", done, setting);
}

}  // namespace reprlint::cli
