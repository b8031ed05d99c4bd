// How `scan` and `probe` end.
#pragma once

#include <string>
#include <string_view>

#include "analyzer/cli/options.h"
#include "analyzer/report/report.h"
#include "common/list/update.h"

namespace reprlint::cli {

// Writes the report to standard output, in the chosen format.
void print_report(const report::Report& report, const OutputOptions& options);

// Writes lines meant for a person: after a text report, and out of the way of any other.
void print_closing(std::string_view text, const OutputOptions& options);

// "3 findings for 2 types" or "No findings".
std::string count_findings(const report::Report& report);

// "Wrote LIST: 12 entries (3 added, 1 removed)." and the command that uses the list, as two lines.
std::string describe_written(const Path& list, const list::Outcome& outcome);

// Whether a finding that is not external is as severe as --fail-on asks.
bool has_failure(const report::Report& report, const OutputOptions& options);

int exit_code(bool failed, const OutputOptions& options);

}  // namespace reprlint::cli
