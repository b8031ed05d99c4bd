#include "analyzer/launch/interpreter.h"

#include "analyzer/workspace/installation.h"
#include "analyzer/workspace/roots.h"
#include "common/platform/process.h"
#include "common/support/text.h"

namespace reprlint::launch {
namespace {

// As it is typed: on Windows, in lower case and without its ending.
std::string name_of(const Path& program) {
  std::string name(comparable(program.name()));
  return kIsWindows ? name.substr(0, name.rfind('.')) : name;
}

// "python3.12" or "pythonw", but not "python3-config".
bool is_python(const Path& program) {
  constexpr std::string_view kStem = "python";
  const std::string name = name_of(program);
  return name.starts_with(kStem) &&
         name.find_first_not_of("0123456789.dtw", kStem.size()) == std::string_view::npos;
}

// From `#!/path/to/python` or `#!/usr/bin/env python3`.
std::optional<Path> named_on_first_line(const workspace::Workspace& workspace, const Path& script) {
  constexpr std::size_t kLongestLine = 4096;
  const std::string start = workspace.read_small(script, kLongestLine);
  if (!start.starts_with("#!")) return std::nullopt;
  std::string_view rest = std::string_view(start).substr(2);
  for (std::string_view line = take_until(rest, '\n'); !line.empty();) {
    const std::string word(trimmed(take_until(line, ' ')));
    if (is_python(word)) return os::find_program(word);
  }
  return std::nullopt;
}

}  // namespace

Interpreter interpreter_of(const workspace::Workspace& workspace,
                           std::span<const std::string> command) {
  for (std::size_t i = 0; i < command.size(); ++i) {
    const std::optional<Path> program = os::find_program(command[i]);
    if (!program) continue;
    const bool runs_module =
        is_python(*program) && i + 2 < command.size() && command[i + 1] == "-m";
    if (is_one_of(runs_module ? command[i + 2] : name_of(*program), kLaunchers)) {
      return {.is_left_to_a_launcher = true};
    }
    if (is_python(*program)) return {program};
    // Windows's `py` chooses by its arguments and by the script's first line.
    if (kIsWindows && name_of(*program) == "py") return {.is_left_to_a_launcher = true};
    if (auto python = named_on_first_line(workspace, *program)) return {python};
    // Installers write a shell script in place of a first line that would be too long, and
    // on Windows a program.
    const auto prefix = workspace::enclosing_environment(workspace, os::absolute(*program));
    if (prefix && workspace::interpreter_in(workspace, *prefix)) return {prefix};
  }
  return {};
}

}  // namespace reprlint::launch
