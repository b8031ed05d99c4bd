// Reads any bytes as an exclude list.

#include <string>

#include "common/list/format.h"
#include "common/list/name.h"
#include "common/list/read.h"
#include "common/list/text.h"
#include "tests/fuzz/target.h"

namespace reprlint::fuzz {

void exercise(std::string_view input) {
  const list::List read = list::parse(input, "list");
  for (const std::string& warning : read.warnings) {
    require(list::one_line(warning) == warning, "a warning is safe to print");
  }
  for (const list::Line& line : read.lines) {
    if (!line.entry) continue;
    // Only commands write entries; a user's own lines are kept as they are.
    const list::List again =
        list::parse(list::format_entry(*line.entry, list::Author::kScan), "list");
    require(again.lines.size() == 1 && again.lines[0].entry, "a written entry reads back as one");
    // Concatenation can leave the header of a newer list in an entry's comment.
    require(again.warnings.empty() || again.version > list::kFormatVersion, "with no warning");
    // Writing makes a comment printable, so only the rest must be the same.
    list::Entry entry = *again.lines[0].entry;
    entry.comment = line.entry->comment;
    // A command lists types by their names, so a star that it writes is no wildcard.
    list::Entry expected = *line.entry;
    expected.has_literal_stars |= list::has_wildcard(expected) && !expected.barrier;
    require(entry == expected && again.lines[0].author == list::Author::kScan,
            "and as the same one");
  }
}

}  // namespace reprlint::fuzz
