// Windows knows encodings by number. The names are iconv's, as on other systems.
#include <algorithm>
#include <charconv>
#include <utility>

#include "common/platform/encoding.h"
#include "common/platform/windows/win32.h"
#include "common/support/spelling.h"

namespace reprlint::os {
namespace {

constexpr UINT kUtf16 = 1200;
constexpr UINT kAscii = 20127;
constexpr UINT kBeforeIso8859 = 28590;

constexpr std::pair<std::string_view, UINT> kCodePages[] = {
    {"utf-8", CP_UTF8},      {"utf-7", CP_UTF7},     {"utf-16", kUtf16},
    {"ascii", kAscii},       {"us-ascii", kAscii},   {"latin1", 28591},
    {"latin2", 28592},       {"latin3", 28593},      {"latin4", 28594},
    {"latin5", 28599},       {"latin7", 28603},      {"latin9", 28605},
    {"cyrillic", 28595},     {"arabic", 28596},      {"greek", 28597},
    {"hebrew", 28598},       {"koi8-r", 20866},      {"koi8-u", 21866},
    {"tis-620", 874},        {"iso-8859-11", 874},   {"gbk", 936},
    {"gb2312", 936},         {"euc-cn", 936},        {"euccn", 936},
    {"gb18030", 54936},      {"big5", 950},          {"euc-kr", 949},
    {"euckr", 949},          {"uhc", 949},           {"johab", 1361},
    {"euc-jp", 20932},       {"eucjp", 20932},       {"ujis", 20932},
    {"iso-2022-jp", 50220},  {"iso-2022-kr", 50225}, {"macintosh", 10000},
    {"mac-cyrillic", 10007}, {"maccyrillic", 10007}, {"mac-centraleurope", 10029},
    {"mac-is", 10079},
};

constexpr std::pair<std::string_view, UINT> kNumbered[] = {
    {"cp", 0}, {"windows-", 0}, {"iso-8859-", kBeforeIso8859}};

std::optional<UINT> code_page_of(const std::string& name) {
  for (const auto& [known, page] : kCodePages) {
    if (equal_ignoring_case(known, name) && (page == kUtf16 || ::IsValidCodePage(page) != FALSE))
      return page;
  }
  for (const auto& [start, base] : kNumbered) {
    if (!name.starts_with(start)) continue;
    UINT number = 0;
    const char* end = name.data() + name.size();
    // The lowest numbers stand for whatever the machine is set to.
    if (std::from_chars(name.data() + start.size(), end, number).ptr == end &&
        base + number > CP_THREAD_ACP && ::IsValidCodePage(base + number) != FALSE) {
      return base + number;
    }
  }
  return std::nullopt;
}

// Those that shift between states refuse every flag.
bool takes_flags(UINT page) { return page != CP_UTF7 && page / 10 != 5022; }

// Windows makes up characters for bytes that these encodings leave undefined, and Python does not.
bool is_made_up(wchar_t character, UINT page) {
  if (page == kAscii) return character >= 0x80;
  return (page == 874 || page / 10 == 125) && character >= 0x80 && character < 0xA0;
}

// They start with their mark.
std::optional<std::wstring> from_utf16(std::string_view bytes) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const std::size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
  std::wstring text;
  for (std::size_t i = 2; i < bytes.size(); i += 2) {
    text += static_cast<wchar_t>(MAKEWORD(bytes[i + 1 - high], bytes[i + high]));
  }
  return text;
}

std::optional<std::wstring> decode(std::string_view bytes, UINT page) {
  if (page == kUtf16) return from_utf16(bytes);
  if (bytes.empty()) return std::wstring();
  const UINT read_as = page == kAscii ? kBeforeIso8859 + 1 : page;
  const auto length = static_cast<int>(bytes.size());
  std::wstring text(bytes.size(), L'\0');
  const DWORD flags = takes_flags(page) ? MB_ERR_INVALID_CHARS : 0;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `length` is its size
  text.resize(::MultiByteToWideChar(read_as, flags, bytes.data(), length, text.data(), length));
  if (text.empty() || std::ranges::any_of(text, [&](wchar_t c) { return is_made_up(c, page); })) {
    return std::nullopt;
  }
  return text;
}

std::optional<std::string> encode(const std::wstring& text, UINT page) {
  const auto fill = [&](std::string& bytes) {
    return ::WideCharToMultiByte(page, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                 static_cast<int>(bytes.size()), nullptr, nullptr);
  };
  std::string bytes;
  bytes.resize(fill(bytes));
  fill(bytes);
  // A character that the encoding lacks is replaced in silence.
  return decode(bytes, page) == text ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace

std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to) {
  const std::optional<UINT> source = code_page_of(from);
  const std::optional<UINT> target = code_page_of(to);
  if (!source || !target) return std::nullopt;
  const std::optional<std::wstring> text = decode(bytes, *source);
  return text ? encode(*text, *target) : std::nullopt;
}

}  // namespace reprlint::os
