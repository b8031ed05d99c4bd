#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/list/entry.h"

namespace reprlint::list {

inline constexpr int kFormatVersion = 1;
inline constexpr std::string_view kHeaderStart = "# reprlint exclude list, format ";

// Who wrote a line. A generated line says so in its own comment, `# [scan] ...`, so that the fact
// survives sorting and concatenation.
enum class Author : std::uint8_t { kUser, kScan, kProbe, kAudit, kLearn };

// "[scan]", "[probe]", "[audit]" or "[learn]"; empty for the user.
std::string_view tag_of(Author author);

// One line, without its ending, that reads back as this entry and nothing more, whatever its names
// and comment hold. Empty if the pattern is.
std::string format_entry(const Entry& entry, Author author = Author::kUser);

}  // namespace reprlint::list
