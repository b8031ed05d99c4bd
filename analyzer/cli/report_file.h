// Reports that are written to a file. Only an earlier report is replaced.
#pragma once

#include <string_view>

#include "analyzer/report/html.h"
#include "common/platform/path.h"

namespace reprlint::cli {

bool names_a_page(std::string_view file);

// Throws if the file holds anything but a report of the kind that its name asks for.
void check_report_file(const Path& file);

// Both throw as that does.
void write_page(const Path& file, const report::Page& page);
void write_report_file(const Path& file, const std::string& text);

}  // namespace reprlint::cli
