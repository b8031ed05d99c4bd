#include "analyzer/scan/lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analyzer/report/fold.h"
#include "analyzer/report/wording.h"
#include "analyzer/workspace/imports.h"
#include "analyzer/workspace/roots.h"
#include "common/platform/file.h"

namespace reprlint::scan {
namespace {

// A name alone cannot tell a deleted module from one that another path holds. So a scan's comment
// ends with an origin: the folder that the class is imported from, relative to the list. A folder
// elsewhere has none, since its path would hold for one machine only.
constexpr std::string_view kFromFolder = "  # from ";
constexpr std::string_view kFromEnvironment = "  # installed in ";

std::string origin_of(const workspace::Workspace& workspace, const workspace::File& file,
                      const Path& list_folder) {
  const Path folder =
      file.is_installed ? workspace::enclosing_environment(workspace, file.root).value_or(file.root)
                        : file.root;
  if (!folder.is_within(list_folder)) return {};
  return fmt::format("{}{}", file.is_installed ? kFromEnvironment : kFromFolder,
                     report::printable(folder.relative_to(list_folder).string()));
}

std::string_view origin_in(std::string_view comment) {
  const std::string_view last = comment.substr(std::min(comment.rfind("  # "), comment.size()));
  return last.starts_with(kFromFolder) || last.starts_with(kFromEnvironment) ? last : "";
}

// Which old entries a scan speaks for.
class Scope {
 public:
  Scope(const Analysis& analysis, const Path& list)
      : workspace_(analysis.project.workspace),
        list_folder_(os::resolved(os::absolute(list).parent())),
        rules_(analysis.rules) {
    std::set<std::string> unread;
    for (const workspace::Warning& warning : analysis.result.warnings) {
      if (warning.line == 0 || !workspace_.source(warning.file).text) unread.insert(warning.file);
    }
    for (const workspace::File& file : analysis.project.files) {
      const auto [origin, is_new] = origins_.try_emplace(file.root);
      if (is_new) origin->second = origin_of(workspace_, file, list_folder_);
      origin_by_file_[file.path] = origin->second;
      if (!unread.contains(file.path) && !workspace::is_notebook(file.path))
        read_.insert(file.root / file.short_path);
    }
    for (const Unresolved& each : analysis.result.unresolved) {
      if (each.is_missing) in_doubt_.insert(each.type);
    }
    for (const Path& path : analysis.paths) paths_.push_back(os::resolved(path));
    if (!analysis.config.file.empty()) {
      const Path config = os::resolved(analysis.config.file);
      const Path name =
          config.is_within(list_folder_) ? config.relative_to(list_folder_) : config.name();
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
    if (!is_written_by(entry, rules_) || in_doubt_.contains(entry.pattern)) return false;

    const std::string_view origin = origin_in(entry.comment);
    if (origin.starts_with(kFromFolder)) {
      const Path folder = os::absolute(list_folder_ / origin.substr(kFromFolder.size()));
      if (is_gone(workspace::home_of(workspace_, entry.pattern, folder))) return true;
    }
    return std::ranges::any_of(origins_, [&](const auto& known) {
      const auto& [root, its_origin] = known;
      if (!origin.empty() && origin != its_origin) return false;
      const Path home = workspace::home_of(workspace_, entry.pattern, root);
      // With no origin, only a package that is still there shows that the entry came from here.
      const bool came_from_here = !origin.empty() || home.parent() != root;
      return read_.contains(home) || (came_from_here && is_gone(home));
    });
  }

 private:
  bool is_gone(const Path& file) const {
    return std::ranges::any_of(paths_, [&](const Path& path) { return file.is_within(path); }) &&
           !workspace_.exists(file) &&
           workspace_.list(file.parent()).error != std::errc::permission_denied;
  }

  workspace::Workspace workspace_;
  Path list_folder_;
  std::vector<const rules::Rule*> rules_;
  std::vector<Path> paths_;
  std::set<Path> read_;                  // each file, as home_of() spells it
  std::map<Path, std::string> origins_;  // by the folder that files are imported from
  std::map<std::string, std::string> origin_by_file_;
  std::set<std::string> in_doubt_;  // the classes that use a module that was not found
  std::string barrier_comment_;
};

// `origin` gives the end of the comment for a finding in some file.
std::vector<list::Entry> entries_of(const Result& result, const auto& origin,
                                    const std::string& barrier_comment) {
  std::vector<list::Entry> entries;
  for (const rules::Finding* finding : findings_to_list(result.findings)) {
    list::Entry entry = commented_entry(*finding);
    entry.comment += origin(finding->place.file);
    entries.push_back(entry);
    for (const std::string& size : finding->other_sizes) {
      entry.over = size;
      entries.push_back(entry);
    }
  }
  for (list::Entry barrier : result.barriers) {
    barrier.comment = barrier_comment;
    entries.push_back(std::move(barrier));
  }
  return entries;
}

}  // namespace

list::Entry commented_entry(const rules::Finding& finding) {
  list::Entry entry = finding.entry.value();
  std::string cause = finding.message;
  if (!finding.trail.empty()) {
    const rules::Step& step = finding.trail.back();
    cause = fmt::format("{}  # in {}", report::excerpt_of(step.place).text, step.function);
  }
  entry.comment = fmt::format("{} {}", finding.rule->code, report::printable(cause));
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

std::vector<list::Entry> entries_of(const Result& result) {
  return entries_of(result, [](const std::string&) { return ""; }, "catalog");
}

list::Update scan_update(const Analysis& analysis, const Path& list) {
  Scope scope(analysis, list);
  const auto origin = [&](const std::string& file) { return scope.origin(file); };
  std::vector<list::Entry> entries = entries_of(analysis.result, origin, scope.barrier_comment());
  return {list::Author::kScan, std::move(entries), std::move(scope)};
}

}  // namespace reprlint::scan
