// The prose of `--help`: what comes before each command's options, and what comes after.
#pragma once

namespace reprlint::cli {

inline constexpr const char* kScanAbout =
    R"(Finds reprs that hang, crash or change a traced program. A scan reads source and
never runs it.
)";

inline constexpr const char* kScanFooter = R"(Commands, each with its own --help:
  scan       Scan source (the default)
  probe      Import packages and try their classes, to prove findings
  run        Run a command with its tracers and debuggers guarded
  explain    Describe a rule, or say why a type is hidden
  export     Convert an exclude list for another tool

Examples:
  reprlint                                Lint this project
  reprlint src --select RL1               Look only for recursion
  reprlint . .venv -o .reprlint-exclude   List what tracers must not repr
  reprlint run -- viztracer --log_func_args train.py

Exits 0 when clean or when LIST is written, 1 with findings, 2 if it could not run.)";

inline constexpr const char* kExplainAbout =
    R"(Describes a rule, or shows the list entries that match a type and their cause.
)";

inline constexpr const char* kExplainFooter = R"(Examples:
  reprlint explain RL103
  reprlint explain repr-unbounded
  reprlint explain shop.models.Order)";

}  // namespace reprlint::cli
