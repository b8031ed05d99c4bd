#include "common/platform/file.h"

#include <algorithm>
#include <cerrno>
#include <memory>

#include "common/platform/port.h"
#include "common/platform/windows/win32.h"
#include "common/support/text.h"

namespace reprlint {

std::string comparable(std::string_view name) {
  std::string text(name);
  for (char& c : text) {
    if (c == '\\') c = '/';
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return text;
}

namespace os {
namespace {

using Search = std::unique_ptr<void, decltype([](HANDLE search) { ::FindClose(search); })>;

std::error_code last_error() { return {last_errno(), std::generic_category()}; }

// Links are followed, a folder will do, and no access is asked for.
Handle open_to_ask(const Path& path) {
  return open_file(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

// Null if nothing matches.
Search find_first(const std::wstring& pattern, WIN32_FIND_DATAW& found) {
  HANDLE search = ::FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found,
                                     FindExSearchNameMatch, nullptr, 0);
  return Search(search == INVALID_HANDLE_VALUE ? nullptr : search);
}

FileType type_of(DWORD attributes) {
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::kFolder : FileType::kFile;
}

// Such as "\\.\NUL", but not a file that is reached through "\\.\C:\".
bool is_device(std::wstring_view name) {
  return name.starts_with(LR"(\\.\)") && name.find(L':') == std::wstring_view::npos;
}

// A symbolic link or a junction, but not a file that is kept in a cloud.
bool is_link(const WIN32_FIND_DATAW& entry) {
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

// Without "\\?\", and with a capital for its drive.
Path plain(std::wstring_view name) {
  std::string text = Path(narrow(name));
  if (text.starts_with("//?/UNC/")) text.erase(2, 6);
  if (text.starts_with("//?/") && text.find(':') == 5) text.erase(0, 4);
  if (text.find(':') == 1 && text[0] >= 'a') text[0] -= 'a' - 'A';
  return text;
}

// Each part as its folder lists it, as far as they exist.
Path as_stored(const Path& path) {
  const std::size_t root = root_size(path.string());
  Path result = path.string().substr(0, root);
  for (std::string_view rest = std::string_view(path.string()).substr(root); !rest.empty();) {
    const std::string_view part = take_until(rest, '/');
    if (part.empty()) continue;
    WIN32_FIND_DATAW found{};
    const bool exists = part.find_first_of("*?<>\"") == std::string_view::npos &&
                        find_first(native(result / part), found);
    result = result / (exists ? narrow(found.cFileName) : part);
  }
  return result;
}

std::optional<FileVersion> version_of(const Handle& file) {
  BY_HANDLE_FILE_INFORMATION status{};
  if (!file || ::GetFileInformationByHandle(file.get(), &status) == FALSE) return std::nullopt;
  return FileVersion{(std::uint64_t{status.nFileSizeHigh} << 32) | status.nFileSizeLow,
                     duration_of(status.ftLastWriteTime).count(),
                     duration_of(status.ftCreationTime).count(), status.nNumberOfLinks};
}

}  // namespace

FileType file_type(const Path& path) {
  const std::wstring name = native(path);
  if (is_device(name)) return FileType::kOther;
  const DWORD attributes = ::GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return FileType::kMissing;
  // The Microsoft Store's stand-in for a program is there, though it cannot be opened.
  const bool leads_nowhere = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                             !open_to_ask(path) && ::GetLastError() != ERROR_CANT_ACCESS_FILE;
  return leads_nowhere ? FileType::kMissing : type_of(attributes);
}

std::optional<Path> real_path(const Path& path) {
  const Handle file = open_to_ask(path);
  const std::wstring name = text_from([&](wchar_t* buffer, DWORD size) {
    return file ? ::GetFinalPathNameByHandleW(file.get(), buffer, size, 0) : 0;
  });
  if (!name.empty()) return plain(name);
  // Some drives, such as those in memory, cannot say.
  return file_type(path) != FileType::kMissing ? std::optional(absolute(path)) : std::nullopt;
}

Path current_folder() { return absolute("."); }

Path absolute(const Path& path) { return as_stored(plain(full_name(path.empty() ? "." : path))); }

std::optional<FileVersion> file_version(const Path& path) { return version_of(open_to_ask(path)); }

void make_folder(const Path& path) {
  if (::CreateDirectoryW(native(path).c_str(), nullptr) == FALSE &&
      ::GetLastError() != ERROR_ALREADY_EXISTS) {
    throw FileError(last_errno(), "make", path);
  }
}

void remove_file(const Path& path) { ::DeleteFileW(native(path).c_str()); }

std::error_code list_folder(const Path& path, std::vector<FolderEntry>& entries) {
  if (path.empty()) return std::make_error_code(std::errc::no_such_file_or_directory);
  WIN32_FIND_DATAW entry{};
  const Search search = find_first(native(path / "*"), entry);
  // An empty root has no "." to match.
  if (!search) return ::GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code() : last_error();
  do {
    std::string name = narrow(entry.cFileName);
    if (name == "." || name == "..") continue;
    const FileType type = is_link(entry) ? file_type(path / name) : type_of(entry.dwFileAttributes);
    entries.push_back({std::move(name), type, is_link(entry)});
  } while (::FindNextFileW(search.get(), &entry) != FALSE);
  return ::GetLastError() == ERROR_NO_MORE_FILES ? std::error_code() : last_error();
}

std::error_code read_file(const Path& path, std::size_t limit, std::string& bytes,
                          FileVersion* version) {
  const Handle file = open_file(path, GENERIC_READ);
  if (!file) {
    const std::error_code error = last_error();
    if (file_type(path) != FileType::kFolder) return error;
  }
  if (!file || ::GetFileType(file.get()) != FILE_TYPE_DISK) {
    return std::make_error_code(std::errc::not_supported);
  }
  const std::optional<FileVersion> found = version_of(file);
  if (!found) return last_error();
  if (version != nullptr) *version = *found;
  bytes.clear();
  const auto size = std::min<std::size_t>({found->size, limit, kLargestFile});
  return read_more(file.get(), size, bytes) ? std::error_code() : last_error();
}

}  // namespace os
}  // namespace reprlint
