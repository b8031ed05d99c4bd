// What a command found, and one renderer for each format. Renderers escape every string they are
// given, and the same report always gives the same bytes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/report/style.h"
#include "analyzer/workspace/file.h"
#include "rules/finding.h"

namespace reprlint::report {

// How a finding of `probe` relates to the scan's.
enum class Status { kConfirmed, kFoundByRunning, kNotReproduced };

// What running a class showed.
struct Evidence {
  Status status = Status::kNotReproduced;
  std::string outcome;               // "hang", "crash", "fine", "untried" and so on
  std::vector<std::string> missing;  // attributes that the blank instance was asked for and lacked
  std::string reproducer;            // a Python program; empty when not reproduced
};

struct Diagnostic : rules::Finding {
  std::optional<Evidence> evidence;
};

// A number that the summary and the JSON both carry.
struct Count {
  std::string key;  // "files"
  std::size_t value = 0;
};

struct Report {
  std::vector<Diagnostic> findings;
  std::optional<std::vector<Diagnostic>> not_reproduced;  // present for `probe`
  std::vector<workspace::Warning> warnings;
  std::vector<Count> counts;
};

struct TextOptions {
  Style style;
  bool full = false;  // every finding in detail, however many there are
};

// The findings, worst first, then a table of them by package and rule.
std::string render_text(const Report& report, const TextOptions& options);

std::string render_concise(const Report& report, Style style);

std::string render_github(const Report& report);

std::string render_json(const Report& report);

// Files beneath `repository`, which has no symbolic link in it, get relative addresses.
std::string render_sarif(const Report& report, const std::filesystem::path& repository,
                         std::string_view version);

}  // namespace reprlint::report
