#include "analyzer/workspace/glob.h"

#include <algorithm>
#include <utility>

#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

using ByteSet = std::bitset<256>;

// Each as pairs of a first and a last byte.
constexpr std::pair<std::string_view, std::string_view> kNamedClasses[] = {
    {"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},
    {"[:blank:]", "  \t\t"},   {"[:cntrl:]", "\x01\x1f\x7f\x7f"},
    {"[:digit:]", "09"},       {"[:graph:]", "!~"},
    {"[:lower:]", "az"},       {"[:print:]", " ~"},
    {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "  \t\r"},
    {"[:upper:]", "AZ"},       {"[:xdigit:]", "09AFaf"},
};

void add_range(ByteSet& set, unsigned char first, unsigned char last) {
  for (std::size_t byte = first; byte <= std::max(first, last); ++byte) set.set(byte);
}

// Removes a byte, which a backslash may escape. Nothing if the pattern ends first.
std::optional<unsigned char> take_byte(std::string_view& glob) {
  take_prefix(glob, "\\");
  if (glob.empty()) return std::nullopt;
  const char byte = glob.front();
  glob.remove_prefix(1);
  return byte;
}

// Removes one member of a class: a byte, a range, or a name such as [:digit:].
bool take_member(std::string_view& glob, ByteSet& members) {
  for (const auto& [name, ranges] : kNamedClasses) {
    if (!take_prefix(glob, name)) continue;
    for (std::size_t i = 0; i < ranges.size(); i += 2) add_range(members, ranges[i], ranges[i + 1]);
    return true;
  }
  if (glob.starts_with("[:") && glob.substr(2 + word_at(glob, 2).size()).starts_with(":]")) {
    return false;
  }
  const auto first = take_byte(glob);
  const bool is_range = !glob.starts_with("-]") && take_prefix(glob, "-");
  const auto last = is_range ? take_byte(glob) : first;
  if (!first || !last) return false;
  add_range(members, *first, *last);
  return true;
}

// Removes what stands for one byte: `?`, a class or the byte itself. Nothing if it is malformed.
std::optional<ByteSet> take_choice(std::string_view& glob) {
  ByteSet members;
  if (take_prefix(glob, "?")) return ~members;
  if (!take_prefix(glob, "[")) {
    const auto byte = take_byte(glob);
    return byte ? std::optional(members.set(*byte)) : std::nullopt;
  }
  const bool is_negated = take_prefix(glob, "!") || take_prefix(glob, "^");
  do {
    if (!take_member(glob, members)) return std::nullopt;
  } while (!take_prefix(glob, "]"));
  return is_negated ? ~members : members;
}

// Whether `steps` match all of `items`. After a mismatch only the latest run need take one more.
bool matches_all(const auto& steps, const auto& items, const auto& matches_one) {
  std::size_t step = 0;
  std::size_t after_run = 0;
  std::size_t run_end = 0;
  for (std::size_t item = 0; item < items.size();) {
    if (step < steps.size() && steps[step].is_any_run) {
      after_run = ++step;
      run_end = item;
    } else if (step < steps.size() && matches_one(steps[step], items[item])) {
      ++step;
      ++item;
    } else if (after_run > 0) {
      step = after_run;
      item = ++run_end;
    } else {
      return false;
    }
  }
  while (step < steps.size() && steps[step].is_any_run) ++step;
  return step == steps.size();
}

}  // namespace

std::optional<Glob> Glob::parse(std::string_view text) {
  Glob glob;
  const bool is_anchored = text.find('/') != std::string_view::npos;
  if (!is_anchored) glob.names_.push_back({.is_any_run = true});
  take_prefix(text, "/");
  if (text.empty()) return std::nullopt;

  Name name;
  while (!text.empty()) {
    const std::size_t stars = std::min(text.find_first_not_of('*'), text.size());
    text.remove_prefix(stars);
    if (stars > 1 && name.bytes.empty() && (text.empty() || text.starts_with('/'))) {
      glob.names_.push_back({.is_any_run = true});
      if (take_prefix(text, "/")) continue;
    }
    if (stars > 0) {
      name.bytes.push_back({.is_any_run = true});
    } else if (take_prefix(text, "/") || take_prefix(text, "\\/")) {
      glob.names_.push_back(std::exchange(name, {}));
    } else if (const auto allowed = take_choice(text)) {
      name.bytes.push_back({.allowed = *allowed});
    } else {
      return std::nullopt;
    }
  }
  glob.names_.push_back(std::move(name));
  return glob;
}

bool Glob::matches(std::span<const std::string_view> names) const {
  const auto matches_name = [](const Name& pattern, std::string_view name) {
    return matches_all(pattern.bytes, name,
                       [](const Byte& byte, unsigned char c) { return byte.allowed[c]; });
  };
  // Most paths differ in their last name.
  return !names.empty() && matches_name(names_.back(), names.back()) &&
         matches_all(names_, names, matches_name);
}

}  // namespace reprlint::workspace
