#include "analyzer/workspace/toml_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

constexpr std::size_t kLargestToml = std::size_t{4} << 20;
constexpr int kMostKeyParts = 32;  // toml++ bounds only the nesting of brackets

// The text starts with a quote.
void skip_toml_string(std::string_view& text) {
  const char quote = text.front();
  const bool is_triple = text.starts_with(R"(""")") || text.starts_with("'''");
  const std::string_view end = text.substr(0, is_triple ? 3 : 1);
  text.remove_prefix(end.size());
  while (!text.empty() && !take_prefix(text, end)) {
    text.remove_prefix(std::min<std::size_t>(text.size(), quote == '"' && text[0] == '\\' ? 2 : 1));
  }
  if (is_triple) take_while(text, [quote](char c) { return c == quote; });
}

}  // namespace

void check_toml_limits(std::string_view name, std::string_view text) {
  if (text.size() > kLargestToml) {
    throw Error(fmt::format("{} is larger than the limit of {} MiB", name, kLargestToml >> 20));
  }
  int parts = 1;
  for (std::string_view rest = text; !rest.empty();) {
    const char first = rest.front();
    if (first == '"' || first == '\'') {
      skip_toml_string(rest);
    } else if (first == '#') {
      take_while(rest, [](char c) { return c != '\n'; });
    } else {
      rest.remove_prefix(1);
    }
    if (first == '\n' || first == '=' || first == ',') parts = 1;
    if (first == '.' && ++parts > kMostKeyParts) {
      const auto line = std::ranges::count(text.substr(0, text.size() - rest.size()), '\n') + 1;
      throw Error(fmt::format("{}:{}: a key has more than the limit of {} parts", name, line,
                              kMostKeyParts));
    }
  }
}

}  // namespace reprlint::workspace
