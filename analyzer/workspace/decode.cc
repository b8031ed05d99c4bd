#include "analyzer/workspace/decode.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "common/platform/encoding.h"
#include "common/support/bytes.h"
#include "common/support/text.h"
#include "common/support/utf8.h"

namespace reprlint::workspace {
namespace {

// The name in a comment on the first line, or on the second if the first holds no code (PEP 263).
std::string declared_encoding(std::string_view bytes) {
  static const RE2 declaration(
      R"((?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+))",
      RE2::Latin1);
  std::size_t end = 0;
  for (int ends = 0; ends < 4 && end < bytes.size(); ++ends) {  // two lines, however they end
    end = find_any<'\r', '\n'>(bytes, end) + 1;
  }
  const std::string_view lines = bytes.substr(0, end);
  re2::StringPiece start(lines.data(), lines.size());
  std::string name;
  if (contains_text(lines, "coding")) RE2::Consume(&start, declaration, &name);
  std::ranges::transform(name, name.begin(), [](unsigned char c) {
    return c == '_' ? '-' : static_cast<char>(std::tolower(c));
  });
  return name;
}

// The system's name for a codec, where Python's is unknown to it or means something else.
std::string system_encoding(const std::string& name) {
  static const std::pair<RE2, const char*> kNames[] = {
      {"utf-8(?:-.*)?|utf8(?:-ucs[24])?|utf|u8|cp65001", "UTF-8"},
      {"(?:latin-1|iso-8859-1|iso-latin-1)(?:-.*)?|latin|8859|iso8859", "latin1"},
      {R"((?:latin-?|l)(\d+))", R"(latin\1)"},
      {R"(iso-?8859-(\d+)(?:-\d+)?)", R"(iso-8859-\1)"},
      {R"(iso-?2022-?(jp|kr)(-[23])?)", R"(iso-2022-\1\2)"},
      // The system's Shift JIS reads a backslash as a yen sign.
      {"(?:cs|x-mac-)?(?:s(?:hift)?-?jis|japanese)|ms-?kanji|(?:ms)?932", "cp932"},
      {"646|us|ansi-x3.4.*|iso-646.*", "ascii"},
      {"(?:cp|ibm)1051", "hp-roman8"},
      {R"((?:ms|ibm|csibm)?(\d{3,4}))", R"(cp\1)"},
      {"cp866u", "cp1125"},
      {"cp-is", "cp861"},
      {"elot-928", "iso-8859-7"},
      {"thai|tis-620-.*", "tis-620"},
      {"big5-tw|csbig5|x-mac-trad-chinese", "big5"},
      {"hkscs", "big5-hkscs"},
      {"(?:x-mac-simp-)?chinese|csiso58.*|(?:euc)?gb2312-.*|iso-ir-58", "gb2312"},
      {"gb18030-2000", "gb18030"},
      {"(?:x-mac-)?korean|ks-?[cx].*", "euc-kr"},
      {"u-jis", "euc-jp"},
      {"(?:euc-?)?jis-?(?:2004|x0213)", "euc-jisx0213"},
      {"mac-?roman", "macintosh"},
      {"mac-?iceland", "mac-is"},
      {"mac-?(?:latin2|centraleurope|centeuro)", "mac-centraleurope"},
      {"u7|unicode-1-1-utf-7", "utf-7"},
  };
  for (const auto& [pattern, system_name] : kNames) {
    std::string rewritten;
    re2::StringPiece groups[3];
    if (pattern.Match(name, 0, name.size(), RE2::ANCHOR_BOTH, groups, 3) &&
        pattern.Rewrite(&rewritten, system_name, groups, 3)) {
      return rewritten;
    }
  }
  return name;
}

std::size_t find_invalid(std::string_view text) {
  std::size_t at = 0;
  while ((at = find_any<kNonAscii>(text, at)) < text.size()) {
    const std::size_t size = first_character(text.substr(at)).size;
    if (size == 0) break;
    at += size;
  }
  return at;
}

std::vector<std::uint32_t> find_crlf_ends(std::string_view text) {
  std::vector<std::uint32_t> ends;
  for (std::size_t at = 0; (at = text.find("\r\n", at)) != std::string_view::npos; at += 2) {
    ends.push_back(static_cast<std::uint32_t>(at - ends.size()));
  }
  return ends;
}

}  // namespace

Source decode_module(std::string bytes) {
  const bool is_plain = find_any<'\0', '\r', kNonAscii>(bytes, 0) == bytes.size();
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return {.problem = "saved as UTF-16, which Python cannot run; save it as UTF-8"};
  }
  if (!is_plain && bytes.find('\0') != std::string::npos) {
    return {.problem = "a binary file: it holds a NUL byte"};
  }

  SourceText::Origin origin{.has_mark = bytes.starts_with(kByteOrderMark)};
  if (origin.has_mark) bytes.erase(0, kByteOrderMark.size());
  const std::string name = declared_encoding(bytes);
  if (!name.empty() && name != "utf-8" && !name.starts_with("utf-8-")) {
    if (origin.has_mark) {
      return {.problem = fmt::format("declares {:.40} after a UTF-8 byte-order mark", name)};
    }
    origin.encoding = system_encoding(name);
    std::optional<std::string> text = os::convert(bytes, origin.encoding, "UTF-8");
    if (!text) {
      const bool is_known = os::convert("", origin.encoding, "UTF-8").has_value();
      return {.problem = fmt::format("{} {:.40}",
                                     is_known ? "cannot be decoded as" : "unknown encoding", name)};
    }
    bytes = std::move(*text);
  }

  if (!is_plain || !origin.encoding.empty()) {
    origin.crlf_ends = find_crlf_ends(bytes);
    normalise_line_ends(bytes);
  }
  if (const std::size_t fault = is_plain ? bytes.size() : find_invalid(bytes);
      fault < bytes.size()) {
    return {
        .problem = "not valid UTF-8, and no other encoding is declared",
        .line = 1 + static_cast<int>(count_line_ends(std::string_view(bytes).substr(0, fault)))};
  }
  return {std::make_shared<const SourceText>(std::move(bytes), std::move(origin))};
}

}  // namespace reprlint::workspace
