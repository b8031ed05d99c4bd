#include "analyzer/launch/interpreter.h"

#include <string_view>

#include "analyzer/workspace/roots.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "common/support/text.h"

namespace reprlint::launch {
namespace {

// "python3.12", but not "python3-config".
bool is_python(const Path& program) {
  constexpr std::string_view kStem = "python";
  const std::string_view name = program.name();
  return name.starts_with(kStem) &&
         name.find_first_not_of("0123456789.dt", kStem.size()) == std::string::npos;
}

// From `#!/path/to/python` or `#!/usr/bin/env python3`.
std::optional<Path> named_on_first_line(const Path& script) {
  constexpr std::size_t kLongestLine = 4096;
  std::string start;
  if (os::read_file(script, kLongestLine, start) || !start.starts_with("#!")) return std::nullopt;
  std::string_view rest = std::string_view(start).substr(2);
  for (std::string_view line = take_until(rest, '\n'); !line.empty();) {
    const std::string word(trimmed(take_until(line, ' ')));
    if (is_python(word)) return os::find_program(word);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Path> interpreter_of(std::span<const std::string> command) {
  for (const std::string& word : command) {
    std::optional<Path> program = os::find_program(word);
    if (!program) continue;
    if (is_python(*program)) return program;
    if (auto python = named_on_first_line(*program)) return python;
    // Installers write a shell script in place of a first line that would be too long.
    std::optional<Path> prefix = workspace::enclosing_environment({}, *program);
    if (prefix && os::find_program(*prefix / "bin/python")) return prefix;
  }
  return std::nullopt;
}

}  // namespace reprlint::launch
