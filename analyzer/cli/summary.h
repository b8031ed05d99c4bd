// How `scan` and `probe` end.
#pragma once

#include <string>
#include <string_view>

#include "analyzer/cli/options.h"
#include "analyzer/report/report.h"

namespace reprlint::cli {

// Writes the report to standard output, in the chosen format.
void print_report(const report::Report& report, const OutputOptions& options);

// Writes lines meant for a person: after a text report, and out of the way of any other.
void print_closing(std::string_view text, const OutputOptions& options);

// "3 findings for 2 types" or "No findings".
std::string count_findings(const report::Report& report);

int exit_code(bool failed, const OutputOptions& options);

}  // namespace reprlint::cli
