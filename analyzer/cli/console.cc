#include "analyzer/cli/console.h"

#include <fmt/format.h>

#include <algorithm>

#include "analyzer/report/wording.h"
#include "common/platform/terminal.h"

namespace reprlint::cli {
namespace {

constexpr std::size_t kShownWarnings = 20;

report::Style aside_style() { return report::Style(os::wants_colour(os::Stream::kError)); }

}  // namespace

report::Style output_style() { return report::Style(os::wants_colour(os::Stream::kOutput)); }

void print_result(std::string_view text) { os::print(os::Stream::kOutput, text); }

void print_aside(std::string_view text) { os::print(os::Stream::kError, text); }

void warn(std::string_view message) {
  print_aside(
      fmt::format("{} {}\n", aside_style().warning("warning:"), report::printable(message)));
}

void print_error(std::string_view message) {
  print_aside(fmt::format("{} {}\n", aside_style().error("error:"), report::printable(message)));
}

void print_warnings(std::span<const workspace::Warning> warnings, bool all) {
  const std::size_t shown = all ? warnings.size() : std::min(warnings.size(), kShownWarnings);
  for (const workspace::Warning& warning : warnings.first(shown)) {
    const std::string line = warning.line == 0 ? "" : fmt::format(":{}", warning.line);
    warn(fmt::format("{}{}: {}", warning.file, line, warning.reason));
  }
  if (shown < warnings.size()) {
    warn(fmt::format("and {} more, which --full shows", warnings.size() - shown));
  }
}

}  // namespace reprlint::cli
