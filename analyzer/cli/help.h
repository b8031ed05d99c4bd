// The prose of `--help`: what comes before each command's options, and what comes after.
#pragma once

namespace reprlint::cli {

inline constexpr const char* kScanAbout =
    R"(Finds reprs that hang, crash or change a traced program. A scan reads source and
never runs it.
)";

inline constexpr const char* kScanFooter = R"(Commands, each with its own --help:
  scan       Scan source (the default)
  fix        Mend recursions and lookups, and check each fix
  server     Serve an editor, by the Language Server Protocol
  probe      Import packages and try their classes, to prove findings
  audit      Run a test suite, and try the instances that it builds
  run        Run a command with its tracers and debuggers guarded
  report     Write one HTML page from a scan, a run's log, or both
  explain    Describe a rule, or say why a type is hidden
  export     Convert an exclude list for another tool

Examples:
  reprlint                                Lint this project
  reprlint src --select RL1               Look only for recursion
  reprlint . .venv -o .reprlint-exclude   List what tracers must not repr
  reprlint run -- viztracer --log_func_args train.py

Exits 0 when clean or when LIST is written, 1 with findings, 2 if it could not run.)";

inline constexpr const char* kFixAbout =
    R"(Mends recursions, and lookups that raise the wrong error. Each fix is checked by
scanning the edited text. None changes what an object prints, unless you ask for it.
)";

inline constexpr const char* kFixFooter = R"(Examples:
  reprlint fix --diff
  reprlint fix src
  reprlint fix src --probe

Exits 0 when done, 1 if --diff has something to show, 2 if it could not run or write.)";

inline constexpr const char* kServerAbout =
    R"(Serves an editor, by the Language Server Protocol on standard input and output. It
gives findings as you type, quick fixes, and each rule's page on hover.
)";

inline constexpr const char* kServerFooter =
    R"(Set your editor to start `reprlint server` for Python files.

Exits 0 if the editor shut it down first, 1 if not, 2 if it could not run.)";

inline constexpr const char* kProbeAbout =
    R"(Imports packages and tries repr() and a failing lookup on a blank instance of each
class. It proves a scan's findings, and finds what source cannot show.

This RUNS the packages' code. Workers have limits, and refuse the network, new
processes and writes outside a temporary folder. That guards against accidents and
is no sandbox: probe only what you would import.
)";

inline constexpr const char* kProbeFooter = R"(Examples:
  reprlint probe mypackage
  reprlint probe torch pandas -o .reprlint-exclude
  reprlint probe shop --setup 'import django; django.setup()'

Exits 0 when clean or when LIST is written, 1 with findings, 2 if it could not run.)";

inline constexpr const char* kAuditAbout =
    R"(Runs `-- COMMAND...` and tries a few real instances of each of the project's classes
under the guard. It finds the faults that source cannot show.
)";

inline constexpr const char* kAuditFooter = R"(Examples:
  reprlint audit -- pytest
  reprlint audit --report audit.html -- python manage.py test

Exits as COMMAND does if that fails. Otherwise 0 when clean or when LIST is written,
1 with findings, 2 if it could not run.)";

inline constexpr const char* kReportAbout =
    R"(Writes one HTML page, which needs no network, from a scan, a run's log, or both.
)";

inline constexpr const char* kReportFooter = R"(Examples:
  reprlint report . .venv -o report.html
  reprlint run --log run.jsonl -- viztracer --log_func_args train.py
  reprlint report --log run.jsonl -o report.html

Exits 0 when the page is written, with or without findings, and 2 if it is not.)";

inline constexpr const char* kExplainAbout =
    R"(Describes a rule, or shows the list entries that match a type and their cause.
)";

inline constexpr const char* kExplainFooter = R"(Examples:
  reprlint explain RL103
  reprlint explain repr-unbounded
  reprlint explain shop.models.Order)";

inline constexpr const char* kRunAbout =
    R"(Runs `-- COMMAND...` with the tracers, debuggers and error reporters of every Python
process in it guarded. It scans first, unless REPRLINT_EXCLUDE names the lists to use.
)";

inline constexpr const char* kRunFooter = R"(Examples:
  reprlint run -- viztracer --log_func_args train.py
  reprlint run -- pytest -vv --showlocals
  reprlint run --learn .reprlint-exclude -- python -m pdb app.py

Exits as COMMAND does, or with 2 if it could not be started.)";

inline constexpr const char* kExportAbout =
    R"(Converts an exclude list for a tool that runs without reprlint's runtime. Other
settings in the file are kept.
)";

inline constexpr const char* kExportFooter = R"(Example:
  reprlint export .reprlint-exclude --to viztracer-files

VizTracer then skips each listed type's file and all that it calls. It still reprs
those types in other files.)";

}  // namespace reprlint::cli
