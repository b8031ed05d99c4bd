// Windows will not replace a file that is open, so writers lock another, and wait for readers.
#include <cerrno>
#include <chrono>
#include <vector>

#include "common/platform/file.h"
#include "common/platform/port.h"
#include "common/platform/windows/win32.h"

namespace reprlint::os {
namespace {

constexpr std::size_t kReadSize = std::size_t{64} << 10;

// For a reader or a virus scanner to let go, or for a removal to finish.
constexpr std::chrono::seconds kPatience(2);
constexpr DWORD kPauseMilliseconds = 2;

std::string read_all(HANDLE file, const Path& path) {
  std::string bytes;
  while (bytes.size() <= kLargestFile) {
    const std::size_t used = bytes.size();
    if (!read_more(file, kReadSize, bytes)) throw FileError(last_errno(), "read", path);
    if (bytes.size() == used) return bytes;
  }
  throw FileError(EFBIG, "read", path);
}

// Repeats a call while it is refused, since a refusal does not say whether it will last. Returns
// its errno value, or 0.
template <typename Call>
int patiently(Call call, const KeepWaiting& keep_waiting = {}) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!call()) {
    const int error = last_errno();
    if (error != EACCES || std::chrono::steady_clock::now() > deadline) return error;
    if (!keep_waiting) ::Sleep(kPauseMilliseconds);
    if (keep_waiting && !keep_waiting()) return error;
  }
  return 0;
}

// The system removes its file when the holder closes it or dies.
Handle take_lock(const Path& target, const Path& path, const KeepWaiting& keep_waiting) {
  const std::wstring name = native(target.string() + ".reprlint-lock");
  Handle lock;
  const auto is_taken_or_held = [&] {
    lock = Handle(::CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    return lock || ::GetLastError() == ERROR_SHARING_VIOLATION;
  };
  while (true) {
    if (const int error = patiently(is_taken_or_held, keep_waiting)) {
      throw FileError(error, "write", path);
    }
    if (lock) return lock;
    if (!keep_waiting) ::Sleep(kPauseMilliseconds);
    if (keep_waiting && !keep_waiting()) throw FileError(EBUSY, "write", path);
  }
}

// Who may use the file. Empty if it is new, or its file system keeps no such list.
std::vector<char> permissions_of(const std::wstring& name) {
  DWORD size = 0;
  ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> descriptor(size);
  const BOOL is_read =
      ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size);
  return is_read != FALSE ? descriptor : std::vector<char>();
}

void replace(const Path& target, const Path& path, std::string_view bytes) {
  const std::wstring name = native(target);
  // One name for every writer: the lock is held, and the next one clears what a killed one left.
  const std::wstring draft = native(target.string() + ".reprlint-draft");
  const auto give_up = [&](int error, std::string_view action) {
    ::DeleteFileW(draft.c_str());
    throw FileError(error, action, path);
  };
  ::DeleteFileW(draft.c_str());
  std::vector<char> permissions = permissions_of(name);
  SECURITY_ATTRIBUTES security{.nLength = sizeof security,
                               .lpSecurityDescriptor = permissions.data()};
  Handle file(::CreateFileW(draft.c_str(), GENERIC_WRITE, 0, &security, CREATE_ALWAYS, 0, nullptr));
  const bool is_written =
      file && write_all(file.get(), bytes) && ::FlushFileBuffers(file.get()) != FALSE;
  file.close();
  if (!is_written) give_up(last_errno(), "write");
  const int error = patiently([&] {
    return ::MoveFileExW(draft.c_str(), name.c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE;
  });
  if (error != 0) give_up(error, error == EACCES ? "replace the open file" : "write");
}

// Opened for writing too, so that a file which is read-only stays as it is.
std::string bytes_to_edit(const Path& path) {
  Handle file;
  const int error = patiently([&] {
    file = open_file(path, GENERIC_READ | GENERIC_WRITE);
    return static_cast<bool>(file);
  });
  if (error == ENOENT) return {};
  if (error != 0) throw FileError(error, "write", path);
  return read_all(file.get(), path);
}

}  // namespace

std::string read_file(const Path& path) {
  if (file_type(path) == FileType::kFolder) throw FileError(EISDIR, "read", path);
  const Handle file = open_file(path, GENERIC_READ);
  if (!file) throw FileError(last_errno(), "read", path);
  return read_all(file.get(), path);
}

void edit_file(const Path& path, const Edit& edit, const KeepWaiting& keep_waiting) {
  const FileType type = file_type(path);
  if (type == FileType::kFolder) throw FileError(EISDIR, "write", path);
  if (type == FileType::kOther) {
    // A device, such as NUL, has no old bytes and must not be replaced.
    if (const auto bytes = edit({})) append_to_file(path, *bytes);
    return;
  }
  const Path target = resolved(path);
  const Handle lock = take_lock(target, path, keep_waiting);
  if (const auto bytes = edit(bytes_to_edit(path))) replace(target, path, *bytes);
}

void append_to_file(const Path& path, std::string_view bytes) {
  const Handle file = open_file(path, FILE_GENERIC_WRITE & ~FILE_WRITE_DATA, OPEN_ALWAYS);
  if (!file || !write_all(file.get(), bytes)) throw FileError(last_errno(), "write", path);
}

std::string read_standard_input() {
  return read_all(::GetStdHandle(STD_INPUT_HANDLE), "standard input");
}

std::string read_some_standard_input() {
  std::string bytes;
  if (!read_more(::GetStdHandle(STD_INPUT_HANDLE), kReadSize, bytes)) {
    throw FileError(last_errno(), "read", "standard input");
  }
  return bytes;
}

void write_to_stderr(std::string_view bytes) {
  // A standard stream is there to be inherited; a file that was merely opened is not.
  HANDLE stream = ::GetStdHandle(STD_ERROR_HANDLE);
  DWORD flags = 0;
  if (::GetHandleInformation(stream, &flags) != FALSE && (flags & HANDLE_FLAG_INHERIT) != 0) {
    write_text(stream, bytes);
  }
}

}  // namespace reprlint::os
