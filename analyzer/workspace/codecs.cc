#include "analyzer/workspace/codecs.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

// The system's name, then Python's names. A `*` stands for any ending.
constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"UTF-8", "utf-8 utf-8-* utf8 utf8-ucs2 utf8-ucs4 utf u8 cp65001"},
    {"latin1",
     "latin-1 latin-1-* iso-8859-1 iso-8859-1-* iso-latin-1 iso-latin-1-* latin 8859 iso8859"},
    // The system's Shift JIS reads a backslash as a yen sign.
    {"cp932", "sjis s-jis shiftjis shift-jis csshiftjis x-mac-japanese mskanji ms-kanji 932 ms932"},
    {"ascii", "646 us ansi-x3.4* ansi-x3-4* iso-646*"},
    {"hp-roman8", "cp1051 ibm1051"},
    {"cp1125", "cp866u"},
    {"cp861", "cp-is"},
    {"iso-8859-7", "elot-928"},
    {"tis-620", "thai tis-620-*"},
    {"big5", "big5-tw csbig5 x-mac-trad-chinese"},
    {"big5-hkscs", "hkscs"},
    {"gb2312", "chinese x-mac-simp-chinese csiso58* gb2312-* eucgb2312-* iso-ir-58"},
    {"gb18030", "gb18030-2000"},
    {"euc-kr", "korean x-mac-korean ksc* ks-c* ksx* ks-x*"},
    {"euc-jp", "u-jis"},
    {"euc-jisx0213", "jisx0213 eucjisx0213 eucjis2004 euc-jis2004 euc-jis-2004"},
    {"macintosh", "macroman mac-roman"},
    {"mac-is", "maciceland mac-iceland"},
    {"mac-centraleurope", "maclatin2 mac-latin2 maccentraleurope mac-centeuro"},
    {"utf-7", "u7 unicode-1-1-utf-7"},
};

bool is_among(std::string_view name, std::string_view aliases) {
  while (!aliases.empty()) {
    const std::string_view alias = take_until(aliases, ' ');
    if (alias.ends_with('*') ? name.starts_with(alias.substr(0, alias.size() - 1))
                             : name == alias) {
      return true;
    }
  }
  return false;
}

// What follows the first of the prefixes that `name` has, or nothing.
std::string_view after(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (take_prefix(name, prefix)) return name;
  }
  return "";
}

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

std::string system_encoding(std::string_view name) {
  for (const auto& [system_name, aliases] : kAliases) {
    if (is_among(name, aliases)) return std::string(system_name);
  }
  if (const auto number = after(name, {"latin-", "latin", "l"}); is_number(number)) {
    return std::string("latin").append(number);
  }
  std::string_view year = after(name, {"iso-8859-", "iso8859-"});
  if (const auto part = take_until(year, '-');
      is_number(part) && (year.empty() || is_number(year))) {
    return std::string("iso-8859-").append(part);
  }
  if (const auto country = after(name, {"iso-2022-", "iso2022-", "iso2022"}); !country.empty()) {
    return std::string("iso-2022-").append(country);
  }
  if (const auto page = after(name, {"ms", "ibm", "csibm", ""});
      is_number(page) && (page.size() == 3 || page.size() == 4)) {
    return std::string("cp").append(page);
  }
  return std::string(name);
}

}  // namespace reprlint::workspace
