// What commands say to the user. Results go to standard output, and all else to standard error.
#pragma once

#include <span>
#include <string_view>

#include "analyzer/report/style.h"
#include "analyzer/workspace/file.h"

namespace reprlint::report {

Style output_style();

// Writes text that is already safe to show.
void print_result(std::string_view text);
void print_aside(std::string_view text);

// One line each. The message may hold any bytes.
void warn(std::string_view message);
void print_error(std::string_view message);

// Only the first few, unless `all`.
void print_warnings(std::span<const workspace::Warning> warnings, bool all);

}  // namespace reprlint::report
