// What the files in this folder share. Nothing outside it includes this.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include "common/platform/path.h"

namespace reprlint::os {

// Owns a handle, or nothing.
class Handle {
 public:
  // Some calls fail with null, and others with INVALID_HANDLE_VALUE.
  explicit Handle(HANDLE handle = nullptr)
      : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() { close(); }

  explicit operator bool() const { return handle_ != nullptr; }
  [[nodiscard]] HANDLE get() const { return handle_; }

  // Leaves the last error as it is.
  void close();

 private:
  HANDLE handle_;
};

// A name may hold half a surrogate pair. It is kept, in three bytes, as Python keeps it.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

// The text from a call that fills a buffer and returns the text's size, or else the size that it
// needs. Empty if it fails.
template <typename Fill>
std::wstring text_from(const Fill& fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = size < text.size();
    text.resize(fits ? size : std::size_t{2} * size);
    if (fits) return text;
  }
}

// Absolute, with backslashes and with no "." or "..".
std::wstring full_name(const Path& path);

// The same, in a form that the system takes however long it is.
std::wstring native(const Path& path);

// Other processes may go on reading, writing and replacing the file.
Handle open_file(const Path& path, DWORD access, DWORD disposition = OPEN_EXISTING,
                 DWORD flags = 0);

// The errno value nearest to GetLastError(), so that messages are alike on every system.
int last_errno();
std::string last_error_text();

// Appends at most `size` bytes, and none at the end of the file or pipe. False if it fails.
bool read_more(HANDLE file, std::size_t size, std::string& bytes);
bool write_all(HANDLE file, std::string_view bytes);

// As characters to a console, whatever its code page, and as UTF-8 to anything else.
bool write_text(HANDLE stream, std::string_view text);

DWORD milliseconds_in(std::chrono::nanoseconds duration);
std::chrono::nanoseconds duration_of(FILETIME time);

}  // namespace reprlint::os
