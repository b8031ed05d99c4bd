// Reads the command line. This is the one file that includes CLI11.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <exception>
#include <functional>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/cli/completion/complete.h"
#include "analyzer/cli/export/command.h"
#include "analyzer/cli/help.h"
#include "analyzer/cli/options.h"
#include "analyzer/launch/command.h"
#include "analyzer/report/console.h"
#include "analyzer/server/server.h"
#include "common/platform/self.h"
#include "common/support/error.h"

namespace reprlint::cli {
namespace {

using Words = std::vector<std::string>;

constexpr unsigned kMostThreads = 1024;

// Given this word alone, which no shell can pass, a command throws its outline and does not run.
constexpr std::string_view kAskForOutline("-\0", 2);

struct CallForOutline : std::exception {
  explicit CallForOutline(CommandOutline command) : outline(std::move(command)) {}

  CommandOutline outline;
};

OptionOutline outline_of(const CLI::Option& option) {
  OptionOutline outline{.help = option.get_description()};
  for (const std::string& name : option.get_snames()) outline.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) outline.names.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return outline;
  outline.value = outline.names.empty() ? option.get_name() : option.get_option_text();
  // CLI11 tells of IsMember's choices only here, as "TEXT:{a,b}".
  const std::string type = option.get_type_name();
  if (const std::size_t open = type.find('{'); open != std::string::npos) {
    outline.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
  }
  return outline;
}

CommandOutline outline_of(const CLI::App& app) {
  std::string about = app.get_description();
  std::ranges::replace(about, '\n', ' ');
  CommandOutline outline{.help = about.substr(0, about.find(". "))};
  for (const CLI::Option* option : app.get_options()) {
    if (!option->get_group().empty()) outline.options.push_back(outline_of(*option));
  }
  return outline;
}

// Parses `words` into the variables that `app` is bound to, then calls `command`.
int parse_and_run(CLI::App& app, Words words, const std::function<int()>& command) {
  if (words.size() == 1 && words.front() == kAskForOutline) throw CallForOutline(outline_of(app));
  app.get_formatter()->column_width(28);
  std::ranges::reverse(words);  // the order CLI11 takes them in
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    report::print_result(app.help());
    return kExitClean;
  } catch (const CLI::CallForVersion& version) {
    report::print_result(fmt::format("{}\n", version.what()));
    return kExitClean;
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{} (see `{} --help`)", error.what(), app.get_name()));
  }
  return command();
}

CLI::Option* add_path(CLI::App& app, const std::string& name, std::optional<Path>& path,
                      const std::string& help) {
  return app
      .add_option_function<std::string>(
          name, [&path](const std::string& word) { path = word; }, help)
      ->take_last();
}

// For a file that is written. After `-o *.py` it may be an empty `__init__.py`, whose contents
// cannot show the slip.
CLI::Option* add_output_path(CLI::App& app, const std::string& name, std::optional<Path>& path,
                             const std::string& help) {
  return add_path(app, name, path, help)->check([](const std::string& word) {
    const bool is_source =
        word.ends_with(".py") || word.ends_with(".pyi") || workspace::is_notebook(word);
    return is_source ? word + " names Python source, and this option names a file to write" : "";
  });
}

CLI::Option* add_paths(CLI::App& app, const std::string& name, std::vector<Path>& paths,
                       const std::string& help) {
  return app.add_option_function<Words>(
      name, [&paths](const Words& words) { paths.assign(words.begin(), words.end()); }, help);
}

void add_python(CLI::App& app, std::optional<Path>& python) {
  add_path(app, "--python", python, "The project's interpreter (default: found)")
      ->option_text("EXE");
}

void add_rules(CLI::App& app, workspace::RuleChoice& rules) {
  const auto add = [&](const std::string& name, const std::function<void(const Words&)>& store,
                       const std::string& help) {
    app.add_option_function<Words>(name, store, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform([](const std::string& word) { return CLI::detail::trim_copy(word); })
        ->option_text("RULES");
  };
  add(
      "--select", [&](const Words& words) { rules.select = words; },
      "Run only these: codes, prefixes or names, with commas");
  add("--extend-select", [&](const Words& words) { rules.extend_select = words; }, "Run these too");
  add("--ignore", [&](const Words& words) { rules.ignore = words; }, "Do not run these");
}

void add_analysis(CLI::App& app, scan::Request& analysis) {
  add_rules(app, analysis.rules);
  add_python(app, analysis.python);
  add_path(app, "--config", analysis.config, "The configuration (default: the nearest)")
      ->option_text("FILE");
  app.add_option("-j,--threads", analysis.threads, "How many cores to use (default: all)")
      ->check(CLI::Range(1U, kMostThreads))
      ->take_last()
      ->option_text("N");
}

void add_output(CLI::App& app, OutputOptions& output, const Words& formats) {
  add_output_path(app, "-o,--output", output.list,
                  "Write the exclude list, keeping other lines in it")
      ->option_text("LIST");
  app.add_option("--format", output.format, CLI::detail::join(formats, ", ") + " (default: text)")
      ->check(CLI::IsMember(formats))
      ->take_last()
      ->option_text("FORMAT");
  app.add_flag("--full", output.full, "Show everything in detail, notes included");
  app.add_flag("--exit-zero", output.exit_zero, "Exit 0 even with findings");
  app.add_option_function<std::string>(
         "--fail-on",
         [&output](const std::string& word) { output.fail_on = rules::severity_named(word); },
         "Exit 1 from error, warning (default) or note up")
      ->check(CLI::IsMember({"error", "warning", "note"}))
      ->take_last()
      ->option_text("SEVERITY");
}

void add_baseline(CLI::App& app, BaselineOptions& baseline) {
  add_output_path(app, "--baseline", baseline.file, "Leave out the findings that this file records")
      ->option_text("FILE");
  app.add_flag("--update-baseline", baseline.updates, "Record today's findings in it");
}

int scan(Words words) {
  ScanOptions options;
  scan::Request& analysis = options.analysis;
  CLI::App app(kScanAbout, "reprlint");
  app.footer(kScanFooter);
  app.set_version_flag("-V,--version", "reprlint " REPRLINT_VERSION, "Print the version and exit");
  add_paths(app, "PATH", analysis.paths, "Files or folders, or - for standard input (default: .)")
      ->option_text("...");
  add_output(app, options.output, {"text", "concise", "json", "sarif", "github"});
  app.add_flag("--check", options.check, "With -o: write nothing, and exit 1 if LIST is stale")
      ->needs("--output")
      ->option_text(" ");
  app.add_flag("-q,--quiet", options.is_quiet, "With -o: print only the lines that change")
      ->needs("--output")
      ->option_text(" ");
  add_analysis(app, analysis);
  add_baseline(app, options.baseline);
  add_path(app, "--stdin-filename", options.stdin_filename,
           "The file that standard input stands for")
      ->option_text("FILE");
  app.add_option("--exclude", analysis.exclude, "Skip what matches, as in .gitignore; repeatable")
      ->allow_extra_args(false)
      ->option_text("PATTERN");
  app.add_flag("--force-exclude", analysis.force_exclude, "Apply `exclude` to each PATH as well");
  app.add_flag("--tracked-only", analysis.tracked_only, "Skip the files that git does not track");
  analysis.caching = scan::Caching::kInstalled;
  app.add_flag_callback(
      "--no-cache", [&] { analysis.caching = scan::Caching::kNone; },
      "Neither reuse nor keep results for installed packages");
  std::string shell;
  app.add_option("--completions", shell, "Print the script for bash, fish or zsh, and exit")
      ->check(CLI::IsMember(completed_shells()))
      ->option_text("SHELL");
  return parse_and_run(app, std::move(words), [&] {
    if (shell.empty()) return scan_command(options);
    report::print_result(completion_script(shell));
    return kExitClean;
  });
}

int fix(Words words) {
  FixOptions options;
  CLI::App app(kFixAbout, "reprlint fix");
  app.footer(kFixFooter);
  add_paths(app, "PATH", options.analysis.paths, "Files or folders (default: .)")
      ->option_text("...");
  app.add_flag("--diff", options.diff, "Write nothing, and print a patch");
  app.add_flag("--cut-reprs", options.cut_reprs, "Also cut unbounded reprs, changing their text");
  app.add_flag("--hide-secrets", options.hide_secrets, "Also give credentials `repr=False`");
  app.add_flag("--probe", options.runs_probe, "Confirm fixes by RUNNING the edited modules");
  app.add_option("--setup", options.setup, "With --probe: Python to run before any import")
      ->needs("--probe")
      ->option_text("CODE");
  add_analysis(app, options.analysis);
  app.add_flag("--force-exclude", options.analysis.force_exclude,
               "Apply `exclude` to each PATH as well");
  return parse_and_run(app, std::move(words), [&] { return fix_command(options); });
}

int serve(Words words) {
  scan::Request analysis;
  CLI::App app(kServerAbout, "reprlint server");
  app.footer(kServerFooter);
  add_analysis(app, analysis);
  app.add_flag("--stdio")->group("");  // some clients add it unasked
  return parse_and_run(app, std::move(words),
                       [&] { return server::serve(analysis, REPRLINT_VERSION); });
}

int probe(Words words) {
  ProbeOptions options;
  CLI::App app(kProbeAbout, "reprlint probe");
  app.footer(kProbeFooter);
  app.add_option("PACKAGE", options.packages, "Packages or modules, by import name")
      ->required()
      ->option_text("...");
  add_output(app, options.output, {"text", "json"});
  add_analysis(app, options.analysis);
  app.add_option("--setup", options.setup, "Python to run before anything is imported")
      ->option_text("CODE");
  app.add_option("--timeout", options.timeout,
                 fmt::format("Time for one repr or lookup (default: {})", options.timeout))
      ->check(CLI::Range(0.1, 3600.0))
      ->option_text("SECONDS");
  app.add_option("--memory", options.megabytes,
                 fmt::format("Memory for one worker (default: {})", options.megabytes))
      ->check(CLI::Range(64, 1 << 24))
      ->option_text("MB");
  return parse_and_run(app, std::move(words), [&] { return probe_command(options); });
}

int write_report(Words words) {
  ReportOptions options;
  CLI::App app(kReportAbout, "reprlint report");
  app.footer(kReportFooter);
  add_paths(app, "PATH", options.analysis.paths, "What to scan (default: ., or nothing with --log)")
      ->option_text("...");
  add_paths(app, "--log", options.logs, "A log from `reprlint run --log`; may be repeated")
      ->allow_extra_args(false)
      ->option_text("FILE");
  app.add_option("-o,--output", options.output, "The page to write")
      ->required()
      ->take_last()
      ->option_text("FILE.html");
  add_analysis(app, options.analysis);
  return parse_and_run(app, std::move(words), [&] { return report_command(options); });
}

int explain(Words words) {
  ExplainOptions options;
  CLI::App app(kExplainAbout, "reprlint explain");
  app.footer(kExplainFooter);
  app.add_option("SUBJECT", options.subject, "A rule or a type (default: list the rules)")
      ->option_text(" ");
  add_paths(app, "--list", options.lists, "Look here, not in the lists that the runtime loads")
      ->allow_extra_args(false)
      ->option_text("LIST");
  add_python(app, options.python);
  return parse_and_run(app, std::move(words), [&] { return explain_command(options); });
}

// Removes the command that follows the options. CLI11 must not see it, as it would reinterpret its
// words.
Words take_command(const CLI::App& app, Words& words) {
  auto first = words.begin();
  while (first != words.end() && *first != "--" && first->starts_with('-')) {
    const CLI::Option* option = app.get_option_no_throw(*first);
    const bool takes_value = option != nullptr && option->get_items_expected_max() > 0;
    first += takes_value && first + 1 != words.end() && first[1] != "--" ? 2 : 1;
  }
  Words command(first + (first != words.end() && *first == "--" ? 1 : 0), words.end());
  words.erase(first, words.end());
  return command;
}

int run(Words words) {
  launch::RunOptions options;
  CLI::App app(kRunAbout, "reprlint run");
  app.footer(kRunFooter);
  add_output_path(app, "--learn", options.learn, "Add the types that the guard stops to this list")
      ->option_text("LIST");
  add_output_path(app, "--log", options.log, "Append a JSON record for each type that is hidden")
      ->option_text("FILE");
  add_python(app, options.python);
  app.add_flag("-q,--quiet", options.is_quiet, "Print no progress and no closing table");
  options.command = take_command(app, words);
  return parse_and_run(app, std::move(words), [&]() -> int {
    if (options.command.empty()) throw Error("no command to run (see `reprlint run --help`)");
    launch::run_command(options);
  });
}

int audit_suite(Words words) {
  AuditOptions options;
  CLI::App app(kAuditAbout, "reprlint audit");
  app.footer(kAuditFooter);
  add_output(app, options.output, {"text", "json"});
  add_output_path(app, "--report", options.report,
                  "Write the report here; a page if it ends in .html")
      ->option_text("FILE");
  add_analysis(app, options.analysis);
  add_baseline(app, options.baseline);
  app.get_option("--update-baseline")->needs("--baseline")->option_text(" ");
  options.command = take_command(app, words);
  return parse_and_run(app, std::move(words), [&] {
    if (options.command.empty()) throw Error("no command to run (see `reprlint audit --help`)");
    return audit_command(options);
  });
}

int lists_for_run(Words words) {
  launch::Target target;
  CLI::App app("Used by `reprlint run` alone.", "reprlint " + std::string(launch::kListsCommand));
  std::string folder;
  std::string startup_folder;
  app.add_option("--folder", folder)->required();
  app.add_option("--startup", startup_folder)->required();
  add_paths(app, "--site", target.sites, "");
  add_python(app, target.python);
  app.add_flag("--quiet", target.is_quiet);
  target.command = take_command(app, words);
  return parse_and_run(app, std::move(words), [&] {
    target.folder = folder;
    target.startup_folder = startup_folder;
    launch::lists_command(target);
    return kExitClean;
  });
}

int export_list(Words words) {
  ExportOptions options;
  CLI::App app(kExportAbout, "reprlint export");
  app.footer(kExportFooter);
  app.add_option_function<std::string>(
         "LIST", [&](const std::string& word) { options.list = word; }, "The exclude list")
      ->required()
      ->option_text(" ");
  app.add_option("--to")
      ->description("viztracer-files: `exclude_files`, for VizTracer")
      ->required()
      ->check(CLI::IsMember({"viztracer-files"}))
      ->option_text("FORMAT");
  add_output_path(app, "-o,--output", options.output, "The file to update (default: .viztracerrc)")
      ->option_text("FILE");
  add_python(app, options.python);
  return parse_and_run(app, std::move(words), [&] { return export_command(options); });
}

struct Command {
  std::string_view name;
  int (*run)(Words words);
};

constexpr auto kCommands = std::to_array<Command>({
    {"scan", scan},
    {"probe", probe},
    {"audit", audit_suite},
    {"run", run},
    {launch::kListsCommand, lists_for_run},
    {"report", write_report},
    {"explain", explain},
    {"export", export_list},
    {"fix", fix},
    {"server", serve},
});

// `reprlint --complete WORD...`, which the completion scripts run.
int complete_words(std::span<const std::string> words) {
  std::vector<CommandOutline> outlines;
  for (const Command& command : kCommands) {
    if (command.name.starts_with('_')) continue;
    try {
      command.run({std::string(kAskForOutline)});
    } catch (CallForOutline& call) {
      outlines.emplace_back(std::move(call.outline)).name = command.name;
    }
  }
  report::print_result(complete(outlines, words));
  return kExitClean;
}

int dispatch(Words words) {
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--complete") return complete_words(std::span(words).subspan(1));
  const auto* command = std::ranges::find(kCommands, first, &Command::name);
  if (command == kCommands.end()) return scan(std::move(words));
  words.erase(words.begin());
  return command->run(std::move(words));
}

}  // namespace
}  // namespace reprlint::cli

int main(int argc, char** argv) {
  try {
    return reprlint::cli::dispatch(reprlint::os::start_program(argc, argv));
  } catch (const std::bad_alloc&) {
    reprlint::report::print_error("out of memory; raise the limit, or scan fewer paths at once");
    return reprlint::cli::kExitFailed;
  } catch (const std::exception& error) {
    reprlint::report::print_error(error.what());
    return reprlint::cli::kExitFailed;
  }
}
