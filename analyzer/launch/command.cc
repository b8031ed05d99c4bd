#include "analyzer/launch/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <string_view>
#include <utility>

#include "analyzer/launch/scanned_lists.h"
#include "analyzer/launch/table.h"
#include "analyzer/report/console.h"
#include "analyzer/workspace/roots.h"
#include "common/list/read.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "common/support/error.h"

namespace reprlint::launch {
namespace {

constexpr std::pair<std::string_view, std::string_view> kStartupFiles[] = {
#include "startup_files.inc"
};

// The flag's path, else the variable's. It is absolute, since the command may change folder.
std::optional<Path> output_path(std::optional<Path> flag, const char* variable) {
  if (!flag) flag = os::environment_variable(variable);
  if (!flag) return std::nullopt;
  return os::absolute(*flag);
}

// Leaves no empty list behind, which would keep later runs from scanning.
void check_writable(const Path& list) {
  if (os::file_type(list) == os::FileType::kFolder) {
    throw Error(fmt::format("cannot write {}: it is a folder", list.string()));
  }
  struct Abandon : std::exception {};
  try {
    os::edit_file(list, [](const auto&) -> std::optional<std::string> { throw Abandon(); });
  } catch (const Abandon&) {
    // An edit that throws removes the file it created.
  }
}

// What `--learn .reprlint-exclude` leaves behind does not take the place of a scan.
bool is_all_learned(const list::List& list) {
  const auto is_learned = [](const list::Line& line) {
    return line.author == list::Author::kLearn;
  };
  const auto is_other = [&](const list::Line& line) { return line.entry && !is_learned(line); };
  return std::ranges::any_of(list.lines, is_learned) && std::ranges::none_of(list.lines, is_other);
}

std::string choose_lists(const RunOptions& options, const std::optional<Path>& learn,
                         const Path& scratch) {
  std::vector<Path> lists = workspace::lists_in_effect({});
  bool has_list = os::environment_variable("REPRLINT_EXCLUDE").has_value();
  for (Path& path : lists) {
    if (!is_all_learned(list::read(path))) has_list = true;
    path = os::absolute(path);
  }
  if (!has_list) {
    const std::vector<Path> scanned = scanned_lists(options.command, options.python, scratch);
    lists.insert(lists.end(), scanned.begin(), scanned.end());
  }
  if (learn && os::file_type(*learn) == os::FileType::kFile &&
      std::ranges::find(lists, *learn) == lists.end()) {
    lists.push_back(*learn);
  }

  std::vector<std::string> names(lists.begin(), lists.end());
  for (const std::string& name : names) {
    if (name.find(kPathListSeparator) != std::string::npos) {
      throw Error(fmt::format("cannot pass on the list {}, as its path holds a colon", name));
    }
  }
  return fmt::format("{}", fmt::join(names, ":"));
}

// Has each Python that the command starts import our sitecustomize.py from `folder`.
void arrange_startup(const Path& folder, os::Command& command) {
  for (const auto& [name, text] : kStartupFiles) {
    os::append_to_file(folder / Path(name).name(), text);
  }
  std::string& path = command.environment["PYTHONPATH"] = folder;
  if (const auto inherited = os::environment_variable("PYTHONPATH")) path += ":" + *inherited;
  command.environment["_REPRLINT_RUN"] = "1";
}

os::ExitStatus run_guarded(const RunOptions& options) {
  if (!os::find_program(options.command.front())) {
    throw Error(fmt::format("cannot run {}: no executable has that name", options.command.front()));
  }
  os::Command command{.arguments = options.command};

  // Both are tried now, so that a long run does not end with nothing written.
  const std::optional<Path> log = output_path(options.log, "REPRLINT_LOG");
  if (log) {
    os::append_to_file(*log, "");
    command.environment["REPRLINT_LOG"] = *log;
  }
  const std::optional<Path> learn = output_path(options.learn, "REPRLINT_LEARN");
  if (learn) {
    check_writable(*learn);
    command.environment["REPRLINT_LEARN"] = *learn;
  }

  const os::TemporaryDirectory scratch;
  const Path summary = scratch.path() / "summary.jsonl";
  command.environment["REPRLINT_EXCLUDE"] = choose_lists(options, learn, scratch.path());
  command.environment["_REPRLINT_SUMMARY"] = summary;
  arrange_startup(scratch.path(), command);

  const os::ExitStatus status = os::run_attached(command);

  constexpr std::size_t kLargestSummary = std::size_t{64} << 20;
  std::string records;
  if (!os::read_file(summary, kLargestSummary, records))
    report::print_aside(closing_table(records));
  return status;
}

}  // namespace

void run_command(const RunOptions& options) { os::exit_as(run_guarded(options)); }

}  // namespace reprlint::launch
