#include "analyzer/launch/scanned_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <string_view>
#include <utility>

#include "analyzer/launch/interpreter.h"
#include "analyzer/report/console.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/lists.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/roots.h"
#include "common/list/format.h"
#include "common/platform/file.h"
#include "common/platform/process.h"

namespace reprlint::launch {
namespace {

bool exists(const std::string& path) { return os::file_type(path) != os::FileType::kMissing; }

// The nearest folder that looks like a project's root, else the current one. A home folder or the
// file system's root holds too much to be either.
std::optional<Path> project_folder() {
  const Path home = os::resolved(os::home_folder().value_or("/"));
  for (const std::optional<Path>& folder :
       {workspace::project_root({}, "."), std::optional(os::current_folder())}) {
    if (folder && !home.is_within(*folder)) return folder;
  }
  return std::nullopt;
}

// The project's folder, and then whatever else the command runs or imports that is not installed.
std::vector<Path> project_paths(std::span<const std::string> command,
                                const workspace::Environment& environment) {
  std::vector<Path> paths;
  const auto add = [&](const std::string& path) {
    if (!exists(path)) return;
    const Path real = os::resolved(path);
    const auto holds_it = [&](const Path& known) { return real.is_within(known); };
    if (std::ranges::none_of(paths, holds_it)) paths.push_back(real);
  };
  if (const auto folder = project_folder()) add(*folder);
  for (const Path& entry : os::paths_in_variable("PYTHONPATH")) {
    if (os::file_type(entry) == os::FileType::kFolder) add(entry);
  }
  for (const auto& [name, location] : environment.redirects) {
    add(exists(location) ? location.string() : location.string() + ".py");
  }
  for (const std::string& word : command) {
    if (word.ends_with(".py")) add(word);
  }
  return paths;
}

std::string hash_of(const std::string& text) {
  return fmt::format("{:016x}", std::hash<std::string>()(text));
}

// Differs whenever the scan's result could. Only sizes and times are read, not contents.
std::string fingerprint(const scan::Analysis& analysis) {
  std::string text;
  const auto add = [&](const std::string& path) {
    const os::FileVersion version = os::file_version(path).value_or(os::FileVersion());
    fmt::format_to(std::back_inserter(text), "{} {} {}\n", path, version.size, version.modified);
  };
  add(os::own_executable());
  add(analysis.config.file);
  add(os::resolved(analysis.project.environment.python));
  for (const Path& folder : analysis.project.search_path) add(folder);
  for (const workspace::File& file : analysis.project.files) add(file.real_path);
  return hash_of(text);
}

// One name for each set of paths, configuration and environment, so a new list replaces the old.
std::string list_name(const scan::Analysis& analysis) {
  std::string identity = analysis.config.file;
  for (const std::string& folder : analysis.project.environment.site_packages) {
    identity += '\n' + folder;
  }
  for (const Path& path : analysis.paths) identity += '\n' + path.string();
  return hash_of(identity) + ".exclude";
}

// The last line of a cached list. A list that lacks it was cut short, or is out of date.
std::string stamp(const std::string& inputs) { return fmt::format("# inputs {}\n", inputs); }

std::string scan_to_text(scan::Analysis& analysis, const Path& list, std::string_view subject) {
  report::print_aside(fmt::format("reprlint: no exclude list here, so scanning {} ({})\n", subject,
                                  report::counted(analysis.project.files.size(), "file")));
  scan::complete(analysis);
  if (const std::size_t count = analysis.result.warnings.size(); count > 0) {
    report::warn(fmt::format("the scan gave {}, which `reprlint scan` shows",
                             report::counted(count, "warning")));
  }
  std::string text = fmt::format("{}{}\n", list::kHeaderStart, list::kFormatVersion);
  for (const list::Entry& entry : scan::scan_update(analysis, list).entries) {
    text += list::format_entry(entry, list::Author::kScan) + '\n';
  }
  return text;
}

Path list_for(scan::Analysis& analysis, const std::string& inputs, std::string_view subject,
              const Path& scratch) {
  const std::string name = list_name(analysis);
  const std::optional<Path> cache = os::cache_folder();
  Path cached = (cache ? *cache / "reprlint/lists" : scratch) / name;
  constexpr std::size_t kLargestList = std::size_t{64} << 20;
  std::string text;
  if (!os::read_file(cached, kLargestList, text) && text.ends_with(stamp(inputs))) return cached;

  text = scan_to_text(analysis, cached, subject) + stamp(inputs);
  try {
    os::make_folders(cached.parent());
    os::edit_file(cached, [&](const std::string&) { return text; });
    return cached;
  } catch (const os::FileError& error) {
    report::warn(fmt::format("{}; the next run will scan again", error.what()));
    os::append_to_file(scratch / name, text);
    return scratch / name;
  }
}

}  // namespace

std::vector<Path> scanned_lists(std::span<const std::string> command, std::optional<Path> python,
                                const Path& scratch) {
  if (!python) python = interpreter_of(command);
  const workspace::Environment environment = workspace::find_environment({}, {"."}, python);
  if (!python && !environment.python.empty()) python = environment.python;

  scan::Request options{.python = python};
  const scan::Session session;
  const workspace::Config config = session.configuration({});
  if (!config.file.empty()) options.config = config.file;

  std::vector<Path> lists;
  std::string inputs;  // the project's classes inherit from installed ones, so these add up
  const auto add_list = [&](std::vector<Path> paths, std::string_view subject) {
    if (paths.empty()) return;
    options.paths = std::move(paths);
    scan::Analysis analysis = session.prepare(options);
    inputs += fingerprint(analysis);
    if (!analysis.project.files.empty()) {
      lists.push_back(list_for(analysis, inputs, subject, scratch));
    }
  };

  std::vector<Path> project = project_paths(command, environment);
  std::vector<Path> installed(environment.site_packages.begin(), environment.site_packages.end());
  for (const Path& linked : environment.linked) {
    // An editable install of the project itself changes as often as the project does.
    const auto holds_it = [&](const Path& path) { return linked.is_within(path); };
    if (std::ranges::none_of(project, holds_it)) installed.push_back(linked);
  }
  add_list(std::move(installed), "the installed packages");
  add_list(std::move(project), "the project");
  return lists;
}

}  // namespace reprlint::launch
