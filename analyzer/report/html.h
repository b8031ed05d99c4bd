// The page that `reprlint report` writes: one file, with its style, script and data inside.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/report/report.h"
#include "analyzer/report/run_log.h"

namespace reprlint::report {

struct Page {
  std::optional<Report> scan;
  std::vector<std::string> scanned_paths;
  std::optional<RunLog> run;
};

// A file's text, for the lines around each step of a trail; empty if it cannot be read.
using ReadSource = std::function<std::string(const std::string& file)>;

std::string render_html(const Page& page, const ReadSource& read_source, std::string_view version);

}  // namespace reprlint::report
