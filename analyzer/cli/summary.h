// How `scan`, `probe` and `audit` end.
#pragma once

#include <span>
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

// "3 findings for 7 types and 2 notes", or "No findings". Each cause counts once.
std::string count_findings(std::span<const report::Diagnostic> findings);

// The same for `probe` and `audit`, with how the findings stand to the scan's, as a whole line.
std::string count_observed(const report::Report& report);

// That of the flag, or else of the configuration. By default a note fails no run.
rules::Severity failing_severity(const OutputOptions& options, const workspace::Config& config);

// "Wrote LIST: 12 entries (3 added, 1 removed)." and the command that uses the list, as two lines.
std::string describe_written(const Path& list, const list::Outcome& outcome);

// That of the flag, or else of the configuration.
std::optional<Path> chosen_baseline(const BaselineOptions& options,
                                    const workspace::Config& config);

// Leaves out what the baseline knows, and returns how many causes that is.
std::size_t apply_baseline(report::Report& report, const scan::Analysis& analysis,
                           const Path& baseline, bool updates);

// Whether a finding that is not external is at least this severe.
bool has_failure(const report::Report& report, rules::Severity least);

int exit_code(bool failed, const OutputOptions& options);

}  // namespace reprlint::cli
