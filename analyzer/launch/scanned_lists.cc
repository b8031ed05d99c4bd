#include "analyzer/launch/scanned_lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

#include "analyzer/launch/cache.h"
#include "analyzer/report/console.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/cache/folder.h"
#include "analyzer/scan/lists.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/roots.h"
#include "common/list/format.h"
#include "common/platform/self.h"
#include "common/support/hash.h"
#include "common/support/text.h"

namespace reprlint::launch {
namespace {

using Paths = std::vector<Path>;

void add_unless_within(Paths& paths, const Path& path) {
  if (std::ranges::none_of(paths, [&](const Path& known) { return path.is_within(known); })) {
    paths.push_back(path);
  }
}

class Scanner {
 public:
  explicit Scanner(const Target& target)
      : target_(target),
        environment_(workspace::find_environment(files(), {target.folder}, target.python)) {
    if (!environment_.python.empty()) request_.python = environment_.python;
    const Path config = session_.configuration({.paths = {target.folder}}).file;
    if (!config.empty()) request_.config = config;
    if (!target.sites.empty()) take_sites();
  }

  Scanned run() && {
    const Paths project = project_paths();
    for (const Path& site : environment_.site_packages) add_unless_within(scanned_.installed, site);
    const std::string environments = describe(scanned_.installed);
    for (const Path& linked : environment_.linked) {
      // An editable install of the project itself changes as often as the project does.
      const auto holds_it = [&](const Path& path) { return linked.is_within(path); };
      const bool is_own = std::ranges::any_of(project, holds_it) && !is_site(linked);
      if (!is_own) add_unless_within(scanned_.installed, linked);
    }

    if (!environment_.standard_library.empty()) {
      const Path& library = environment_.standard_library.front();
      add_list(library_paths(), "the standard library in " + shown(library));
    }
    search_path_ = scanned_.installed;
    add_list(scanned_.installed, "the installed packages" + environments);
    add_list(project, "the project" + (project.empty() ? "" : " in " + shown(project.front())));
    scanned_.python = environment_.python;
    return std::move(scanned_);
  }

 private:
  [[nodiscard]] const workspace::Workspace& files() const { return session_.workspace; }

  static bool is_site(const Path& folder) { return folder.name().ends_with("-packages"); }

  static std::string shown(const Path& folder) {
    const Path name = os::for_display(folder);
    return report::printable((name == "." ? folder : name).string());
  }

  // " in .venv", for its site-packages.
  [[nodiscard]] std::string describe(const Paths& sites) const {
    std::vector<std::string> names;
    for (const Path& site : sites) {
      const std::string name =
          shown(workspace::enclosing_environment(files(), site).value_or(site));
      if (!is_one_of(name, names)) names.push_back(name);
    }
    return names.empty() ? "" : fmt::format(" in {}", fmt::join(names, " and "));
  }

  // The Python may draw on several environments, as it does under `uv run --with`.
  void take_sites() {
    environment_.site_packages.clear();
    for (const Path& site : target_.sites) {
      // One that was made for this run alone, only to join the others, would defeat the cache.
      const auto is_glue = [](const os::FolderEntry& entry) {
        return entry.name.ends_with(".pth") || entry.name == "_virtualenv.py" ||
               entry.name == "__pycache__";
      };
      if (std::ranges::all_of(files().list(site).entries, is_glue)) continue;
      environment_.site_packages.push_back(site);
      if (const auto prefix = workspace::enclosing_environment(files(), site)) {
        workspace::Environment other =
            workspace::find_environment(files(), {*prefix}, std::nullopt);
        environment_.linked.insert(environment_.linked.end(), other.linked.begin(),
                                   other.linked.end());
        environment_.redirects.merge(other.redirects);
      }
    }
  }

  // Without its tests and its applications, which programs do not import.
  [[nodiscard]] Paths library_paths() const {
    constexpr std::string_view kLeftOut[] = {"test", "idlelib", "turtledemo", "lib2to3"};
    Paths paths;
    for (const Path& folder : environment_.standard_library) {
      for (const os::FolderEntry& entry : files().list(folder).entries) {
        const bool is_module = entry.type == os::FileType::kFolder ? is_identifier(entry.name)
                                                                   : entry.name.ends_with(".py");
        if (is_module && !is_one_of(entry.name, kLeftOut)) paths.push_back(folder / entry.name);
      }
    }
    return paths;
  }

  // The project's folder, and then whatever else the command runs or imports that is not installed.
  [[nodiscard]] Paths project_paths() const {
    Paths paths;
    const auto add = [&](const Path& path) {
      if (const auto real = files().real_path(path)) add_unless_within(paths, *real);
    };
    if (const auto folder = project_folder(files(), target_.folder)) add(*folder);
    for (const Path& entry : os::paths_in_variable("PYTHONPATH")) {
      if (entry != target_.startup_folder && files().is_folder(entry)) add(entry);
    }
    for (const auto& [name, location] : environment_.redirects) {
      add(files().exists(location) ? location : Path(location.string() + ".py"));
    }
    for (const std::string& word : target_.command) {
      if (word.ends_with(".py")) add(word);
    }
    return paths;
  }

  // One for each set of paths, configuration and environment, so a new list replaces the old.
  [[nodiscard]] std::string list_name(const scan::Analysis& analysis) const {
    Digest digest;
    digest.add(analysis.config.file.string());
    for (const Path& folder : search_path_) digest.add(folder.string());
    for (const Path& path : analysis.paths) digest.add(path.string());
    return scan::cache_file_name(digest.value()) + ".exclude";
  }

  std::string scan_to_text(scan::Analysis analysis, std::string_view subject) const {
    bool has_examined = false;
    analysis.before_examining = [&](std::size_t files) {
      has_examined = true;
      if (target_.is_quiet) return;
      report::print_aside(
          fmt::format("reprlint: scanning {} ({})\n", subject, report::counted(files, "file")));
    };
    workspace::Project& project = analysis.project;
    for (const Path& folder : search_path_) {
      if (!is_one_of(folder, project.search_path)) project.search_path.push_back(folder);
    }
    scan::complete(analysis);
    if (const std::size_t count = analysis.result.warnings.size(); count > 0 && has_examined) {
      report::warn(fmt::format("the scan of {} gave {}, which `reprlint scan` shows", subject,
                               report::counted(count, "warning")));
    }
    std::string text = fmt::format("{}{}\n", list::kHeaderStart, list::kFormatVersion);
    for (const list::Entry& entry : scan::entries_of(analysis.result)) {
      text += list::format_entry(entry, list::Author::kScan) + '\n';
    }
    return text;
  }

  void add_list(Paths paths, std::string_view subject) {
    if (paths.empty()) return;
    request_.paths = std::move(paths);
    scan::Analysis analysis = session_.prepare(request_);
    if (analysis.project.files.empty()) return;

    const std::string name = list_name(analysis);
    ScannedList& list = scanned_.lists.emplace_back(
        ScannedList{.file = name, .unsaved = scan_to_text(std::move(analysis), subject)});
    // The list outlasts the run, for `explain` and for processes that the command leaves behind.
    const std::optional<Path> folder = scan::cache_folder("lists");
    if (!folder) return;
    try {
      store(*folder / name, *list.unsaved);
      list = {*folder / name};
    } catch (const os::FileError&) {
      // It is then written to the run's own folder.
    }
  }

  const Target& target_;
  scan::Session session_;
  workspace::Environment environment_;
  scan::Request request_{.caching = scan::Caching::kAll};
  Paths search_path_;  // of the lists still to be made, beside the standard library
  Scanned scanned_;
};

}  // namespace

Path ScannedList::save(const Path& scratch) const {
  if (!unsaved) return file;
  Path temporary = scratch / file.name();
  store(temporary, *unsaved);
  return temporary;
}

Scanned scan_for(const Target& target) { return Scanner(target).run(); }

}  // namespace reprlint::launch
