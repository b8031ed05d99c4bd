#include "analyzer/report/console.h"

#include <fmt/format.h>

#include <algorithm>

#include "analyzer/report/wording.h"
#include "common/platform/terminal.h"

namespace reprlint::report {
namespace {

constexpr std::size_t kShownWarnings = 20;

Style aside_style() { return Style(os::wants_colour(os::Stream::kError)); }

}  // namespace

Style output_style() { return Style(os::wants_colour(os::Stream::kOutput)); }

void print_result(std::string_view text) { os::print(os::Stream::kOutput, text); }

void print_aside(std::string_view text) { os::print(os::Stream::kError, text); }

void warn(std::string_view message) {
  print_aside(fmt::format("{} {}\n", aside_style().warning("warning:"), printable(message)));
}

void print_error(std::string_view message) {
  print_aside(fmt::format("{} {}\n", aside_style().error("error:"), printable(message)));
}

void print_warnings(std::span<const workspace::Warning> warnings, bool all) {
  const std::size_t shown = all ? warnings.size() : std::min(warnings.size(), kShownWarnings);
  for (const workspace::Warning& warning : warnings.first(shown)) {
    const rules::Place place{.file = warning.file, .line = warning.line, .cell = warning.cell};
    warn(fmt::format("{}{}: {}", warning.file, line_of(place), warning.reason));
  }
  if (shown < warnings.size()) {
    warn(fmt::format("and {} more, which --full shows", warnings.size() - shown));
  }
}

}  // namespace reprlint::report
