// What a command found, and one renderer for each format. Renderers escape every string they are
// given, and the same report always gives the same bytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/report/style.h"
#include "analyzer/workspace/file.h"
#include "common/platform/path.h"
#include "rules/finding.h"

namespace reprlint::report {

// How a finding of `probe` or `audit` relates to the scan's.
enum class Status { kConfirmed, kFoundByRunning, kNotReproduced };

// What running a class showed.
struct Evidence {
  Status status = Status::kNotReproduced;
  std::string outcome;               // "hang", "crash", "fine", "untried" and so on
  std::vector<std::string> missing;  // attributes that the blank instance was asked for and lacked
  std::string reproducer;            // a Python program; empty when not reproduced
  std::optional<rules::Step> made;   // for `audit`, the line that made the instance
  std::string test;                  // in which that was; may be empty
};

// Puts `text` in the place of a stretch of one line, which is empty for an insertion.
struct Replacement {
  rules::Place place;
  std::string text;  // in UTF-8, with the file's own line ends
};

// What mends one finding. The edits are by file and in order, and their places are those before
// any is made.
struct Fix {
  std::string title;  // "Refuse `_target` in `__getattr__`"
  std::vector<Replacement> edits;
  // "--cut-reprs": it changes what a healthy object prints, and `fix` applies it only with this.
  std::string_view flag;

  [[nodiscard]] bool changes_output() const { return !flag.empty(); }
};

struct Diagnostic : rules::Finding {
  std::optional<Evidence> evidence;
  bool is_external = false;        // no step of its trail is in a scanned file
  std::shared_ptr<const Fix> fix;  // may be null; findings with one cause share it
};

// A number that the summary and the JSON both carry.
struct Count {
  std::string key;  // "files"
  std::size_t value = 0;
};

struct Report {
  std::vector<Diagnostic> findings;
  std::optional<std::vector<Diagnostic>> not_reproduced;  // present for `probe` and `audit`
  std::vector<workspace::Warning> warnings;
  std::vector<Count> counts;
  std::map<std::string, std::vector<std::string>> types;  // lists that the JSON carries, by key

  // 0 if there is none by that key.
  [[nodiscard]] std::size_t count(std::string_view key) const {
    const auto found = std::ranges::find(counts, key, &Count::key);
    return found != counts.end() ? found->value : 0;
  }
};

struct TextOptions {
  Style style;
  bool full = false;  // every finding in detail, however many there are
};

// The findings, worst first, then a table of them by package and rule.
std::string render_text(const Report& report, const TextOptions& options);

std::string render_concise(const Report& report, Style style);

// Files beneath `repository`, which has no symbolic link in it, are named from there.
std::string render_github(const Report& report, const Path& repository);

std::string render_json(const Report& report);

// Files are named as by render_github().
std::string render_sarif(const Report& report, const Path& repository, std::string_view version);

}  // namespace reprlint::report
