// GitHub Actions' workflow commands, which become annotations on a pull request.
#include <fmt/format.h>

#include <string_view>

#include "analyzer/report/report.h"
#include "analyzer/report/wording.h"
#include "common/platform/file.h"

namespace reprlint::report {
namespace {

std::string encode(std::string_view text, std::string_view reserved) {
  std::string encoded;
  for (const char c : text) {
    if (reserved.find(c) == std::string_view::npos) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string property(std::string_view text) { return encode(printable(text), "%:,"); }

}  // namespace

std::string render_github(const Report& report, const Path& repository) {
  std::string text;
  for (const Diagnostic& finding : report.findings) {
    // The job's log shows the message alone, so it repeats the position.
    const rules::Place& place = finding.place;
    std::string message = fmt::format("{}: {} {}: {}", position(place), finding.rule->code,
                                      printable(finding.type), printable(finding.message));
    for (const rules::Step& step : finding.trail) message += "\n  " + describe(step);
    if (!finding.suggestion.empty()) message += "\nhelp: " + printable(finding.suggestion);
    const Path file = os::resolved(place.file).relative_to(repository);
    // A line of a cell is no line of the notebook's file.
    const std::string at = place.cell > 0 ? ""
                                          : fmt::format(",line={},col={},endColumn={}", place.line,
                                                        place.column, place.end_column);
    const rules::Severity severity = finding.severity();
    text += fmt::format("::{} title=reprlint ({} {}),file={}{}::{}\n",
                        severity == rules::Severity::kNote ? "notice" : rules::name_of(severity),
                        finding.rule->code, finding.rule->name, property(file.string()), at,
                        encode(message, "%\n"));
  }
  return text;
}

}  // namespace reprlint::report
