// Exclude lists as commands find and write them.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/cli/analysis.h"
#include "analyzer/report/report.h"
#include "common/list/update.h"

namespace reprlint::cli {

inline constexpr std::string_view kDefaultList = ".reprlint-exclude";

// The lists that the runtime would load here: those in REPRLINT_EXCLUDE, else the nearest default.
std::vector<std::filesystem::path> lists_in_effect();

// The finding's entry, commented `RL103 source  # pkg/mod.py:12 in __getattr__` from the last step
// of its trail, or `RL601 message` if it has none.
list::Entry commented_entry(const rules::Finding& finding);

// Those that have an entry, worst first, without repeats of the same entry for the same class.
std::vector<const rules::Finding*> findings_to_list(std::span<const rules::Finding> all);

// Whether a generated entry comes from one of these rules.
bool is_written_by(const list::Entry& entry, std::span<const rules::Rule* const> rules);

// What the scan has to say about the list at `list`: pass it to list::write() or list::check(). It
// replaces old entries only for the files that were scanned, or have gone from the scanned folders,
// and only under the rules that ran.
list::Update scan_update(const Analysis& analysis, const std::filesystem::path& list);

// "Wrote LIST: 12 entries (3 added, 1 removed)." and the command that uses the list, as two lines.
std::string describe_written(const std::filesystem::path& list, const list::Outcome& outcome);

}  // namespace reprlint::cli
