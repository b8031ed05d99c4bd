// Exclude lists as commands write them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/report/report.h"
#include "analyzer/scan/session.h"
#include "common/list/update.h"
#include "common/platform/path.h"

namespace reprlint::scan {

// The finding's entry, commented `RL103 source  # in __getattr__` from the last step of its trail,
// or `RL601 message` if it has none. It names no file or line, so moving code changes no entry.
list::Entry commented_entry(const rules::Finding& finding);

// Those that have an entry, worst first, without repeats of the same entry for the same class.
std::vector<const rules::Finding*> findings_to_list(std::span<const rules::Finding> all);

// Whether a generated entry comes from one of these rules.
bool is_written_by(const list::Entry& entry, std::span<const rules::Rule* const> rules);

// Every entry that a scan's result asks for.
std::vector<list::Entry> entries_of(const Result& result);

// What the scan has to say about the list at `list`: pass it to list::write() or list::check(). It
// replaces old entries only for the files that were scanned, or have gone from the scanned folders,
// only under the rules that ran, and not for a class with a base that could not be found.
list::Update scan_update(const Analysis& analysis, const Path& list);

}  // namespace reprlint::scan
