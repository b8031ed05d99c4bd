#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/list/entry.h"

namespace reprlint::list {

// Whether `pattern`, in which `*` stands for any run of characters, matches all of `name`.
bool matches(std::string_view pattern, std::string_view name);

bool has_wildcard(const Entry& entry);
bool matches(const Entry& entry, std::string_view name);

// A dotted name as a list spells it. A Python name may hold any character, so those that mean
// something in a list become `\xNN`.
std::string escape_name(std::string_view name, bool keeps_stars = false);

// The inverse of `escape_name`, or nothing if `word` is not a dotted name.
std::optional<std::string> unescape_name(std::string_view word);

}  // namespace reprlint::list
