#include "common/list/text.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace reprlint::list {
namespace {

enum class Encoding : std::uint8_t { kUtf8, kUtf16Little, kUtf16Big };

struct Mark {
  std::string_view bytes;
  Encoding encoding;
};

constexpr std::array kMarks = {Mark{"\xEF\xBB\xBF", Encoding::kUtf8},
                               Mark{"\xFF\xFE", Encoding::kUtf16Little},
                               Mark{"\xFE\xFF", Encoding::kUtf16Big}};

const Mark* mark_at(std::string_view bytes) {
  for (const Mark& mark : kMarks) {
    if (bytes.starts_with(mark.bytes)) return &mark;
  }
  return nullptr;
}

// For a line with no mark. PowerShell's `>>` appends UTF-16 to a UTF-8 file without one.
Encoding guess_encoding(std::string_view bytes, Encoding previous) {
  constexpr size_t kLookAhead = 64;
  if (previous != Encoding::kUtf8) {
    const bool has_zero = bytes.substr(0, kLookAhead).find('\0') != std::string_view::npos;
    return has_zero ? previous : Encoding::kUtf8;
  }
  if (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0')) return Encoding::kUtf8;
  return bytes[0] == '\0' ? Encoding::kUtf16Big : Encoding::kUtf16Little;
}

// Removes one code unit from `bytes`, which is not empty.
char32_t take_unit(std::string_view& bytes, Encoding encoding) {
  const char32_t first = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  if (encoding == Encoding::kUtf8 || bytes.empty()) return first;
  const char32_t second = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  return encoding == Encoding::kUtf16Big ? first << 8U | second : second << 8U | first;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  unsigned trailing = 1;
  if (code >= 0x800) trailing = code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80U >> trailing | code >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80U | (code >> (6 * trailing) & 0x3FU));
}

// Removes one line and its ending from `bytes`. A mark ends a line too: it starts another file.
std::string take_line(std::string_view& bytes, Encoding encoding) {
  std::string line;
  if (encoding == Encoding::kUtf8) {
    const auto is_plain = [](unsigned char byte) { return byte > '\r' && byte < 0xEF; };
    line.assign(bytes.begin(), std::ranges::find_if_not(bytes, is_plain));
    bytes.remove_prefix(line.size());
  }
  while (!bytes.empty()) {
    if (static_cast<unsigned char>(bytes.front()) >= 0xEF && mark_at(bytes) != nullptr) break;
    char32_t unit = take_unit(bytes, encoding);
    if (unit == '\n') break;
    if (unit == '\r') {
      std::string_view rest = bytes;
      if (!rest.empty() && take_unit(rest, encoding) == '\n') bytes = rest;
      break;
    }
    if (encoding == Encoding::kUtf8) {
      line += static_cast<char>(unit);
      continue;
    }
    if (unit >= 0xD800 && unit < 0xDC00 && !bytes.empty()) {
      std::string_view rest = bytes;
      if (const char32_t low = take_unit(rest, encoding); low >= 0xDC00 && low < 0xE000) {
        unit = 0x10000 + ((unit - 0xD800) << 10U) + (low - 0xDC00);
        bytes = rest;
      }
    }
    append_utf8(line, unit);
  }
  return line;
}

bool is_printable(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  return code >= 0xA0 && code <= 0x10FFFF && code != 0xFEFF && !within(0x2028, 0x202E) &&
         !within(0x2066, 0x2069) && !within(0xD800, 0xDFFF);
}

}  // namespace

std::vector<std::string> decode_lines(std::string_view bytes) {
  std::vector<std::string> lines;
  Encoding encoding = Encoding::kUtf8;
  while (!bytes.empty()) {
    if (mark_at(bytes) == nullptr) encoding = guess_encoding(bytes, encoding);
    while (const Mark* mark = mark_at(bytes)) {
      encoding = mark->encoding;
      bytes.remove_prefix(mark->bytes.size());
    }
    if (!bytes.empty()) lines.push_back(take_line(bytes, encoding));
  }
  return lines;
}

size_t printable_length(std::string_view text) {
  if (text.empty()) return 0;
  const unsigned lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  size_t length = 2;
  if (lead >= 0xE0) length = lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    const unsigned bits = static_cast<unsigned char>(byte);
    if ((bits & 0xC0U) != 0x80) return 0;
    code = code << 6U | (bits & 0x3FU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return !overlong && is_printable(code) ? length : 0;
}

std::string one_line(std::string_view text) {
  std::string line;
  bool in_run = false;
  while (!text.empty()) {
    const size_t length = printable_length(text);
    if (length == 0 && !in_run) line += ' ';
    in_run = length == 0;
    line += text.substr(0, length);
    text.remove_prefix(in_run ? 1 : length);
  }
  return line;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

}  // namespace reprlint::list
