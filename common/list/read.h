#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/list/entry.h"
#include "common/list/format.h"
#include "common/platform/path.h"

namespace reprlint::list {

struct Line {
  int number = 0;                 // from 1
  std::string text;               // as saved, in UTF-8, without its ending
  std::optional<Entry> entry;     // absent for a blank, a comment or a malformed line
  Author author = Author::kUser;  // its tag is not part of the entry's comment
};

struct List {
  std::vector<Line> lines;
  std::vector<std::string> warnings;  // each "PATH:LINE: what is wrong", safe to print
  int version = kFormatVersion;       // the newest that a header names
  // False if it is neither UTF-8 nor UTF-16 with its mark. The one warning then says so.
  bool is_text = true;
  // False for a file of another kind, such as a script. A list starts with its header, or at least
  // half of its lines that are not comments look like entries.
  bool is_list = true;
};

// Never fails. A malformed line yields a warning and no entry. A condition that we do not know
// yields a warning and is left out of its entry, which is to treat it as met. `path` is only for
// the warnings.
List parse(std::string_view bytes, std::string_view path);

// Throws std::system_error, whose message names the path and the cause.
List read(const Path& path);

}  // namespace reprlint::list
