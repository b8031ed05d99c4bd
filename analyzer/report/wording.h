// Turns text from scanned files into text that is safe to show, and the phrases that formats share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "analyzer/report/report.h"
#include "rules/finding.h"

namespace reprlint::report {

// One line of valid UTF-8 that neither a terminal nor a CI runner takes for a command. A tab
// becomes a space; any other offending byte becomes `\xNN`.
std::string printable(std::string_view text);

// `text` with the last `#` of each logging command (`##[error]`, `##vso[...]`) spelled as `escape`.
// CI runners obey those anywhere in a line.
std::string defuse_log_commands(std::string text, std::string_view escape);

// How many terminal columns printable text takes.
std::size_t display_width(std::string_view text);

// A place's line, printable, unindented and cut to a readable length around the marked stretch.
struct Excerpt {
  std::string text;
  std::size_t mark_start = 0;  // in terminal columns
  std::size_t mark_width = 0;
};
Excerpt excerpt_of(const rules::Place& place);

// "pkg/mod.py:12 in __repr__", printable.
std::string where(const rules::Step& step);

// "source line  # pkg/mod.py:12 in __repr__", printable.
std::string describe(const rules::Step& step);

// ":12", or ":cell 3:12" in a notebook; empty for a whole file.
std::string line_of(const rules::Place& place);

// " [error]", or " [error, external]".
std::string tags_of(const Diagnostic& finding);

// "path/to/mod.py:12:1", printable; "<native>" for a type that has no source.
std::string position(const rules::Place& place);

// "confirmed", "found-by-running" or "not-reproduced".
std::string_view name_of(Status status);

// "2,000".
std::string grouped(std::size_t number);

// "1 class", "2,000 classes".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace reprlint::report
