#include "analyzer/workspace/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr char32_t kReplacement = 0xFFFD;

void normalize_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    const bool is_return = text[i] == '\r';
    if (is_return && text[i + 1] == '\n') continue;
    text[kept++] = is_return ? '\n' : text[i];
  }
  text.resize(kept);
}

// The encoding that a comment names, in lower case and with "-" for "_".
std::string cookie_in(std::string_view comment) {
  constexpr std::string_view kKey = "coding";
  for (std::size_t at = 0; (at = comment.find(kKey)) != std::string_view::npos;) {
    comment.remove_prefix(at + kKey.size());
    if (!comment.starts_with(':') && !comment.starts_with('=')) continue;
    std::string name;
    for (const char c : comment.substr(1)) {
      if (name.empty() && (c == ' ' || c == '\t')) continue;
      if ((c & kNonAscii) != 0 || (!is_word_byte(c) && c != '-' && c != '.')) break;
      name += c == '_' ? '-' : static_cast<char>(c | 0x20);
    }
    if (!name.empty()) return name;
  }
  return {};
}

// PEP 263: a comment on the first line, or on the second if the first holds no code.
std::string declared_encoding(std::string_view text) {
  for (int number = 1; number <= 2; ++number) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    if (!line.empty() && line[0] != '#') break;
    if (std::string name = cookie_in(line); !name.empty()) return name;
  }
  return {};
}

// The system's name for a codec, where Python's is unknown to it or means something else.
std::string system_encoding(std::string name) {
  constexpr std::pair<std::string_view, std::string_view> kPrefixes[] = {
      {"latin-1-", "latin1"},
      {"iso-latin-1", "latin1"},
      {"iso-8859-1-", "latin1"},
      {"mac-roman", "macintosh"},
      {"macroman", "macintosh"},
      // The system's Shift JIS reads a backslash as a yen sign.
      {"shift", "cp932"},
      {"sjis", "cp932"},
      {"s-jis", "cp932"},
      {"iso2022-jp", "iso-2022-jp"},
      {"iso2022-kr", "iso-2022-kr"},
  };
  for (const auto& [prefix, system_name] : kPrefixes) {
    if (name.starts_with(prefix)) return std::string(system_name);
  }
  if (name == "latin") return "latin1";
  if (name.starts_with("latin-")) name.erase(name.find('-'), 1);
  return name;
}

bool is_utf8(std::string_view name) {
  return name.empty() || name == "utf8" || name == "utf" || name == "u8" ||
         name.starts_with("utf-8");
}

// The length of the non-ASCII character that `text` starts with, or 0 if it is not valid UTF-8.
std::size_t character_length(std::string_view text) {
  const auto byte = [text](std::size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  const int lead = byte(0);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  const bool is_overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
  const bool is_no_character = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
  return is_overlong || is_no_character ? 0 : length;
}

// Whether it has no NUL, no carriage return and nothing above 127. A loop with no exit is one that
// compilers vectorise.
bool is_plain_ascii(std::string_view text) {
  signed char least = 1;
  for (const char c : text) least = std::min(least, static_cast<signed char>(c));
  return least > 0 && text.find('\r') == std::string_view::npos;
}

// Returns the line of the first byte that had to be replaced, or 0.
int repair_utf8(std::string& text) {
  std::string repaired;
  std::size_t copied = 0;
  int first_line = 0;
  for (std::size_t at = 0; (at = find_any<kNonAscii>(text, at)) < text.size();) {
    if (const std::size_t length = character_length(std::string_view(text).substr(at))) {
      at += length;
      continue;
    }
    repaired.append(text, copied, at - copied);
    if (first_line == 0) first_line = 1 + static_cast<int>(std::ranges::count(repaired, '\n'));
    append_utf8(repaired, kReplacement);
    copied = ++at;
  }
  if (first_line != 0) text = repaired.append(text, copied);
  return first_line;
}

}  // namespace

std::optional<TextProblem> decode(std::string& bytes) {
  if (is_plain_ascii(bytes)) return std::nullopt;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return TextProblem{"saved as UTF-16, which Python cannot run; save it as UTF-8"};
  }
  if (bytes.find('\0') != std::string::npos)
    return TextProblem{"a binary file: it holds a NUL byte"};

  const bool has_mark = bytes.starts_with(kByteOrderMark);
  if (has_mark) bytes.erase(0, kByteOrderMark.size());
  normalize_line_ends(bytes);

  const std::string encoding = has_mark ? std::string() : declared_encoding(bytes);
  if (!is_utf8(encoding)) {
    if (auto text = os::to_utf8(bytes, system_encoding(encoding))) {
      bytes = std::move(*text);
      normalize_line_ends(bytes);
    } else if (find_any<kNonAscii>(bytes, 0) < bytes.size()) {
      const int line = repair_utf8(bytes);
      return TextProblem{fmt::format("cannot be decoded as {:.40}", encoding), line, false};
    }
  }
  if (const int line = repair_utf8(bytes)) {
    return TextProblem{"not valid UTF-8, and no other encoding is declared", line, false};
  }
  return std::nullopt;
}

std::optional<TextProblem> read_text(const std::string& path, std::string& text,
                                     os::FileVersion* version) {
  const std::error_code error = os::read_file(path, kMaxFileSize + 1, text, version);
  if (error == std::errc::not_supported) return TextProblem{"not a regular file"};
  if (error) return TextProblem{"cannot be read: " + error.message()};
  if (text.size() > kMaxFileSize) {
    return TextProblem{fmt::format("larger than the limit of {} MiB", kMaxFileSize >> 20)};
  }
  return decode(text);
}

}  // namespace reprlint::workspace
