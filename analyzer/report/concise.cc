// One line for each finding, in the form that editors and grep expect.
#include <fmt/format.h>

#include "analyzer/report/report.h"
#include "analyzer/report/wording.h"

namespace reprlint::report {

std::string render_concise(const Report& report, Style style) {
  std::string text;
  for (const Diagnostic& finding : report.findings) {
    text += fmt::format("{}: {} {}: {}{}\n", style.strong(position(finding.place)),
                        style.error(finding.rule->code), printable(finding.type),
                        printable(finding.message), style.faint(tags_of(finding)));
  }
  return text;
}

}  // namespace reprlint::report
