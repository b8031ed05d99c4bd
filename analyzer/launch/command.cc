#include "analyzer/launch/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <exception>
#include <span>
#include <utility>

#include "analyzer/launch/interpreter.h"
#include "analyzer/launch/own_runtime.h"
#include "analyzer/launch/summary.h"
#include "analyzer/launch/table.h"
#include "analyzer/report/console.h"
#include "analyzer/report/run_log.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/roots.h"
#include "common/list/read.h"
#include "common/list/update.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "common/support/error.h"

namespace reprlint::launch {
namespace {

constexpr std::pair<std::string_view, std::string_view> kStartupFiles[] = {
#include "startup_files.inc"
};

constexpr const char* kSeparatorName = kIsWindows ? "a semicolon" : "a colon";
constexpr std::string_view kSummaryFile = "summary.jsonl";

// The flag's path, else the variable's. It is absolute, since the command may change folder.
std::optional<Path> output_path(std::optional<Path> flag, const char* variable) {
  if (!flag) flag = os::environment_variable(variable);
  if (!flag) return std::nullopt;
  return os::absolute(*flag);
}

// Leaves no empty list behind.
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
  if (os::is_file(list)) list::check(list, {});
}

// Throws if the file holds something else. A log may be long, so only its start is read.
void check_is_log(const Path& file) {
  report::RunLog().read(file.string(), workspace::Workspace().read_small(file));
}

// For a variable, or for _startup.py to read.
std::string joined(std::span<const Path> paths, char separator) {
  std::string text;
  for (const Path& path : paths) {
    if (path.string().find(separator) != std::string::npos) {
      throw Error(fmt::format("cannot pass on {}, as its path holds {}", path.string(),
                              separator == '\n' ? "a line break" : kSeparatorName));
    }
    if (!text.empty()) text += separator;
    text += path.string();
  }
  return text;
}

// Has each Python that the command starts import _startup.py from `folder`, as its sitecustomize.
void arrange_startup(os::Command& command, const Path& folder) {
  os::append_to_file(folder / "sitecustomize.py", kStartupFiles[0].second);
  auto& variables = command.environment;
  variables["PYTHONPATH"] = folder;
  if (const auto inherited = os::environment_variable("PYTHONPATH")) {
    variables["PYTHONPATH"] += kPathListSeparator + *inherited;
  }
  variables["_REPRLINT_LAUNCHERS"] = fmt::format("{}", fmt::join(kLaunchers, "\n"));
  if (const std::optional<Path> site = own_site_packages()) {
    variables["_REPRLINT_SITE"] = *site;
    variables["_REPRLINT_SOURCE"] = requirement_for(*site);
  }
}

os::Command command_from(const std::vector<std::string>& words) {
  if (!os::find_program(words.front())) {
    throw Error(fmt::format("cannot run {}: no executable has that name", words.front()));
  }
  return {words};
}

class Run {
 public:
  explicit Run(const RunOptions& options)
      : options_(options), command_(command_from(options.command)) {
    find_lists();
    arrange_outputs();
    if (scans_) scan();
  }

  // Nothing temporary exists before this, so a scan may be interrupted like any other.
  os::ExitStatus start() && {
    os::AttachedRun attached;
    const Path& scratch = attached.scratch();
    for (const ScannedList& list : scanned_.lists) lists_.push_back(list.save(scratch));
    command_.environment["REPRLINT_EXCLUDE"] = joined(lists_, kPathListSeparator);
    arrange_startup(command_, scratch);
    arrange_later_scans(scratch);
    command_.environment["_REPRLINT_RUN"] = "1";
    const Path summary = scratch / kSummaryFile;
    command_.environment["_REPRLINT_SUMMARY"] = summary;
    os::append_to_file(summary, describe_launch(lists_, scanned_.python, options_.command));

    const os::ExitStatus status = attached.run(command_);

    constexpr std::size_t kLargestSummary = std::size_t{64} << 20;
    if (std::string lines; !os::read_file(summary, kLargestSummary, lines)) {
      if (!options_.is_quiet) report::print_aside(closing_table(read_summary(lines).hidden));
      keep_as_last_run(lines);
    }
    return status;
  }

 private:
  void find_lists() {
    for (const Path& path : workspace::lists_in_effect({})) {
      list::read(path);  // throws if it cannot be read
      lists_.push_back(os::absolute(path));
    }
  }

  // Both are tried now, so that a long run does not end with nothing written.
  void arrange_outputs() {
    if (const std::optional<Path> log = output_path(options_.log, "REPRLINT_LOG")) {
      check_is_log(*log);
      os::append_to_file(*log, "");
      command_.environment["REPRLINT_LOG"] = *log;
    }
    if (const std::optional<Path> learn = output_path(options_.learn, "REPRLINT_LEARN")) {
      check_writable(*learn);
      command_.environment["REPRLINT_LEARN"] = *learn;
      if (os::is_file(*learn) && !is_one_of(*learn, lists_)) lists_.push_back(*learn);
    }
  }

  void scan() {
    const Interpreter interpreter =
        options_.python ? Interpreter{options_.python} : interpreter_of({}, options_.command);
    if (interpreter.is_left_to_a_launcher) {
      std::ignore = scan::Session().configuration({});  // throws now if it is wrong
      return;
    }
    scanned_ = scan_for({.command = options_.command,
                         .folder = os::current_folder(),
                         .python = interpreter.python,
                         .is_quiet = options_.is_quiet});
  }

  void arrange_later_scans(const Path& folder) {
    auto& variables = command_.environment;
    if (!scans_ || options_.python) return;
    std::vector<Path> words = {os::own_executable(), kListsCommand,
                               "--folder=" + os::current_folder().string(),
                               "--startup=" + folder.string()};
    if (options_.is_quiet) words.emplace_back("--quiet");
    variables["_REPRLINT_SCAN"] = joined(words, '\n');
    variables["_REPRLINT_SCANNED"] = joined(scanned_.installed, '\n');
  }

  const RunOptions& options_;
  bool scans_ = !os::environment_variable("REPRLINT_EXCLUDE");
  os::Command command_;
  std::vector<Path> lists_;
  Scanned scanned_;
};

}  // namespace

void run_command(const RunOptions& options) { os::exit_as(Run(options).start()); }

Audited audit_command(const std::vector<std::string>& words, std::span<const Path> files) {
  os::Command command = command_from(words);
  os::AttachedRun attached;
  const Path& scratch = attached.scratch();
  arrange_startup(command, scratch);
  command.environment["_REPRLINT_AUDIT"] = scratch;
  os::append_to_file(scratch / "audited", joined(files, '\0'));
  const Path sightings = scratch / "audit.jsonl";
  os::append_to_file(sightings, "");
  const os::ExitStatus status = attached.run(command);
  return {status, os::read_file(sightings)};
}

void lists_command(const Target& target) {
  const Scanned scanned = scan_for(target);
  std::vector<Path> lists;
  lists.reserve(scanned.lists.size());
  for (const ScannedList& list : scanned.lists) lists.push_back(list.save(target.startup_folder));
  // A process that outlives the run finds no summary to add to.
  if (const Path summary = target.startup_folder / kSummaryFile; os::is_file(summary)) {
    os::append_to_file(summary, describe_launch(lists, scanned.python, target.command));
  }
  report::print_result(joined(lists, '\n'));
}

}  // namespace reprlint::launch
