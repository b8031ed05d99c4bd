#include "common/list/name.h"

#include <charconv>

#include "common/list/text.h"

namespace reprlint::list {
namespace {

// The length of the character at `at` if it may be written as itself, else 0.
size_t plain_length(std::string_view name, size_t at) {
  const char c = name[at];
  if (c == '.') return at > 0 && at + 1 < name.size() && name[at - 1] != '.' ? 1 : 0;
  if (c == '-' || c == '>') return at > 0 ? 1 : 0;  // my-script.f.<locals>.C
  const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                     c == '_' || c == '*' || c == '<';
  if (plain) return 1;
  const size_t length = printable_length(name.substr(at));
  return length > 1 ? length : 0;
}

}  // namespace

bool matches(std::string_view pattern, std::string_view name) {
  size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  // Taking the earliest match of each middle piece leaves the most room for the rest.
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const size_t found = name.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return name.ends_with(pattern);
}

bool has_wildcard(const Entry& entry) {
  return !entry.has_literal_stars && entry.pattern.find('*') != std::string::npos;
}

bool matches(const Entry& entry, std::string_view name) {
  return has_wildcard(entry) ? matches(entry.pattern, name) : entry.pattern == name;
}

std::string escape_name(std::string_view name, bool keeps_stars) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string word;
  for (size_t at = 0; at < name.size();) {
    const size_t length = name[at] == '*' && !keeps_stars ? 0 : plain_length(name, at);
    if (length > 0) {
      word += name.substr(at, length);
      at += length;
    } else {
      const unsigned byte = static_cast<unsigned char>(name[at++]);
      word += {'\\', 'x', kDigits[byte >> 4U], kDigits[byte & 0xFU]};
    }
  }
  return word;
}

std::optional<std::string> unescape_name(std::string_view word) {
  if (word.empty()) return std::nullopt;
  std::string name;
  name.reserve(word.size());
  for (size_t at = 0; at < word.size();) {
    if (const size_t length = plain_length(word, at)) {
      for (const size_t end = at + length; at < end; ++at) name += word[at];
      continue;
    }
    const std::string_view escape = word.substr(at, 4);
    if (escape.size() != 4 || !escape.starts_with("\\x")) return std::nullopt;
    unsigned byte = 0;
    const char* end = &escape.back() + 1;
    if (std::from_chars(&escape[2], end, byte, 16).ptr != end) return std::nullopt;
    name += static_cast<char>(byte);
    at += escape.size();
  }
  return name;
}

}  // namespace reprlint::list
