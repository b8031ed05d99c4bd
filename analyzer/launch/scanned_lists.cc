#include "analyzer/launch/scanned_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <string_view>
#include <utility>

#include "analyzer/cli/analysis.h"
#include "analyzer/cli/console.h"
#include "analyzer/cli/lists.h"
#include "analyzer/cli/paths.h"
#include "analyzer/launch/interpreter.h"
#include "analyzer/report/wording.h"
#include "common/list/format.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "common/support/text.h"

namespace reprlint::launch {
namespace fs = std::filesystem;
namespace {

bool exists(const std::string& path) { return os::file_type(path) != os::FileType::kMissing; }

// The nearest folder that looks like a project's root, else the current one. A home folder or the
// file system's root holds too much to be either.
std::optional<fs::path> project_folder() {
  const fs::path home = cli::resolved(os::environment_variable("HOME").value_or("/"));
  const std::vector<fs::path> folders = cli::upward_from(".");
  const auto is_too_wide = [&](const fs::path& folder) {
    return cli::is_within(home, cli::resolved(folder));
  };
  for (const fs::path& folder : folders) {
    if (is_too_wide(folder)) break;
    for (const char* marker : {"reprlint.toml", "pyproject.toml", "setup.py", ".git"}) {
      if (exists((folder / marker).native())) return folder;
    }
  }
  if (is_too_wide(folders.front())) return std::nullopt;
  return folders.front();
}

// The project's folder, and then whatever else the command runs or imports that is not installed.
std::vector<fs::path> project_paths(std::span<const std::string> command,
                                    const workspace::Environment& environment) {
  std::vector<fs::path> paths;
  const auto add = [&](const std::string& path) {
    if (!exists(path)) return;
    const fs::path real = cli::resolved(path);
    const auto holds_it = [&](const fs::path& known) { return cli::is_within(real, known); };
    if (std::ranges::none_of(paths, holds_it)) paths.push_back(real);
  };
  if (const auto folder = project_folder()) add(*folder);
  const std::string python_path = os::environment_variable("PYTHONPATH").value_or("");
  for (std::string_view rest = python_path; !rest.empty();) {
    const std::string entry(take_until(rest, ':'));
    if (os::file_type(entry) == os::FileType::kFolder) add(entry);
  }
  for (const auto& [name, location] : environment.redirects) {
    add(exists(location) ? location : location + ".py");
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
std::string fingerprint(const cli::Analysis& analysis) {
  std::string text;
  std::string no_bytes;
  const auto add = [&](const std::string& path) {
    os::FileVersion version;
    const bool unreadable = static_cast<bool>(os::read_file(path, 0, no_bytes, &version));
    fmt::format_to(std::back_inserter(text), "{} {} {} {}\n", path, unreadable, version.size,
                   version.modified);
  };
  add(os::own_executable());
  add(analysis.config.file);
  add(cli::resolved(analysis.project.environment.python));
  for (const fs::path& folder : analysis.project.search_path) add(folder);
  for (const workspace::File& file : analysis.project.files) add(file.real_path);
  return hash_of(text);
}

std::optional<fs::path> cache_folder() {
  if (const auto cache = os::environment_variable("XDG_CACHE_HOME")) {
    return cli::normalised(*cache) / "reprlint" / "lists";
  }
  if (const auto home = os::environment_variable("HOME")) {
    return cli::normalised(*home) / ".cache" / "reprlint" / "lists";
  }
  return std::nullopt;
}

// One name for each set of paths, configuration and environment, so a new list replaces the old.
std::string list_name(const cli::Analysis& analysis) {
  std::string identity = analysis.config.file;
  for (const std::string& folder : analysis.project.environment.site_packages) {
    identity += '\n' + folder;
  }
  for (const fs::path& path : analysis.paths) identity += '\n' + path.native();
  return hash_of(identity) + ".exclude";
}

// The last line of a cached list. A list that lacks it was cut short, or is out of date.
std::string stamp(const std::string& inputs) { return fmt::format("# inputs {}\n", inputs); }

std::string scan_to_text(cli::Analysis& analysis, const fs::path& list, std::string_view subject) {
  cli::print_aside(fmt::format("reprlint: no exclude list here, so scanning {} ({})\n", subject,
                               report::counted(analysis.project.files.size(), "file")));
  cli::complete(analysis, 0);
  if (const std::size_t count = analysis.result.warnings.size(); count > 0) {
    cli::warn(fmt::format("the scan gave {}, which `reprlint scan` shows",
                          report::counted(count, "warning")));
  }
  std::string text = fmt::format("{}{}\n", list::kHeaderStart, list::kFormatVersion);
  for (const list::Entry& entry : cli::scan_update(analysis, list).entries) {
    text += list::format_entry(entry, list::Author::kScan) + '\n';
  }
  return text;
}

fs::path list_for(cli::Analysis& analysis, const std::string& inputs, std::string_view subject,
                  const fs::path& scratch) {
  const std::string name = list_name(analysis);
  fs::path cached = cache_folder().value_or(scratch) / name;
  constexpr std::size_t kLargestList = std::size_t{64} << 20;
  std::string text;
  if (!os::read_file(cached, kLargestList, text) && text.ends_with(stamp(inputs))) return cached;

  text = scan_to_text(analysis, cached, subject) + stamp(inputs);
  try {
    std::error_code reported_by_the_write;
    fs::create_directories(cached.parent_path(), reported_by_the_write);
    os::edit_file(cached, [&](const std::string&) { return text; });
    return cached;
  } catch (const os::FileError& error) {
    cli::warn(fmt::format("{}; the next run will scan again", error.what()));
    os::append_to_file(scratch / name, text);
    return scratch / name;
  }
}

}  // namespace

std::vector<fs::path> scanned_lists(std::span<const std::string> command,
                                    std::optional<fs::path> python, const fs::path& scratch) {
  if (!python) python = interpreter_of(command);
  const workspace::Environment environment = workspace::find_environment({"."}, python);
  if (!python && !environment.python.empty()) python = environment.python;

  cli::AnalysisOptions options{.python = python};
  const cli::Config config = cli::find_config(std::vector<fs::path>{"."});
  if (!config.file.empty()) options.config = config.file;

  std::vector<fs::path> lists;
  std::string inputs;  // the project's classes inherit from installed ones, so these add up
  const auto add_list = [&](std::vector<fs::path> paths, std::string_view subject) {
    if (paths.empty()) return;
    options.paths = std::move(paths);
    cli::Analysis analysis = cli::prepare(options);
    inputs += fingerprint(analysis);
    if (!analysis.project.files.empty()) {
      lists.push_back(list_for(analysis, inputs, subject, scratch));
    }
  };

  std::vector<fs::path> project = project_paths(command, environment);
  std::vector<fs::path> installed(environment.site_packages.begin(),
                                  environment.site_packages.end());
  for (const fs::path linked : environment.linked) {
    // An editable install of the project itself changes as often as the project does.
    const auto holds_it = [&](const fs::path& path) { return cli::is_within(linked, path); };
    if (std::ranges::none_of(project, holds_it)) installed.push_back(linked);
  }
  add_list(std::move(installed), "the installed packages");
  add_list(std::move(project), "the project");
  return lists;
}

}  // namespace reprlint::launch
