#include "common/platform/windows/win32.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "common/support/utf8.h"

namespace reprlint::os {
namespace {

constexpr char32_t kFirstHigh = 0xD800;
constexpr char32_t kFirstLow = 0xDC00;
constexpr char32_t kFirstPaired = 0x10000;
constexpr char32_t kPayload = 0x3FF;
constexpr char32_t kReplacement = 0xFFFD;

Character first_character_or_half(std::string_view text) {
  if (const Character character = first_character(text); character.size > 0) return character;
  if (text.size() < 3 || text[0] != '\xED' || !is_continuation(text[1]) ||
      !is_continuation(text[2])) {
    return {kReplacement, 1};
  }
  return {static_cast<char32_t>(0xD000 | ((text[1] & 0x3F) << 6) | (text[2] & 0x3F)), 3};
}

}  // namespace

void Handle::close() {
  if (handle_ == nullptr) return;
  const DWORD error = ::GetLastError();
  ::CloseHandle(std::exchange(handle_, nullptr));
  ::SetLastError(error);
}

std::wstring wide(std::string_view text) {
  std::wstring units;
  units.reserve(text.size());
  while (!text.empty()) {
    const auto [code, size] = first_character_or_half(text);
    text.remove_prefix(size);
    if (code < kFirstPaired) {
      units += static_cast<wchar_t>(code);
    } else {
      units += static_cast<wchar_t>(kFirstHigh + ((code - kFirstPaired) >> 10));
      units += static_cast<wchar_t>(kFirstLow + (code & kPayload));
    }
  }
  return units;
}

std::string narrow(std::wstring_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    char32_t code = text[i];
    if (i + 1 < text.size() && IS_SURROGATE_PAIR(text[i], text[i + 1])) {
      code = kFirstPaired + ((code & kPayload) << 10) + (text[++i] & kPayload);
    }
    append_utf8(bytes, code);
  }
  return bytes;
}

std::wstring full_name(const Path& path) {
  std::wstring name = wide(path.string());
  std::ranges::replace(name, L'/', L'\\');
  return text_from([&](wchar_t* buffer, DWORD size) {
    return ::GetFullPathNameW(name.c_str(), size, buffer, nullptr);
  });
}

std::wstring native(const Path& path) {
  constexpr std::size_t kLongestPlain = MAX_PATH - 13;  // a folder leaves room for a short name
  std::wstring name = full_name(path);
  if (name.size() <= kLongestPlain || name.starts_with(LR"(\\?\)")) return name;
  return name.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + name.substr(1) : LR"(\\?\)" + name;
}

Handle open_file(const Path& path, DWORD access, DWORD disposition, DWORD flags) {
  return Handle(::CreateFileW(native(path).c_str(), access,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              disposition, flags, nullptr));
}

int last_errno() {
  switch (::GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
      return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_ELEVATION_REQUIRED:
      return EACCES;
    case ERROR_DIRECTORY:
      return ENOTDIR;
    case ERROR_WRITE_PROTECT:
      return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
      return EPIPE;
    case ERROR_INVALID_HANDLE:
      return EBADF;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH:
      return ENOEXEC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
      return ENOMEM;
    default:
      return EIO;
  }
}

std::string last_error_text() { return std::generic_category().message(last_errno()); }

bool read_more(HANDLE file, std::size_t size, std::string& bytes) {
  const std::size_t used = bytes.size();
  bytes.resize(used + size);
  DWORD count = 0;
  BOOL is_read = FALSE;
  // A pipe passes on a write of no bytes, which is not its end.
  do {
    is_read = ::ReadFile(file, &bytes[used], static_cast<DWORD>(size), &count, nullptr);
  } while (is_read != FALSE && count == 0 && ::GetFileType(file) == FILE_TYPE_PIPE);
  bytes.resize(used + count);
  return is_read != FALSE || ::GetLastError() == ERROR_BROKEN_PIPE;
}

bool write_all(HANDLE file, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), MAXLONG));
    if (::WriteFile(file, bytes.data(), size, &count, nullptr) == FALSE) return false;
  }
  return true;
}

bool write_text(HANDLE stream, std::string_view text) {
  if (DWORD mode = 0; ::GetConsoleMode(stream, &mode) == FALSE) return write_all(stream, text);
  const std::wstring units = wide(text);
  DWORD count = 0;
  for (std::wstring_view rest = units; !rest.empty(); rest.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(rest.size());
    if (::WriteConsoleW(stream, rest.data(), size, &count, nullptr) == FALSE) return false;
  }
  return true;
}

DWORD milliseconds_in(std::chrono::nanoseconds duration) {
  return static_cast<DWORD>(std::chrono::ceil<std::chrono::milliseconds>(duration).count());
}

std::chrono::nanoseconds duration_of(FILETIME time) {
  constexpr std::uint64_t kTick = 100;
  return std::chrono::nanoseconds(
      ((std::uint64_t{time.dwHighDateTime} << 32) | time.dwLowDateTime) * kTick);
}

}  // namespace reprlint::os
