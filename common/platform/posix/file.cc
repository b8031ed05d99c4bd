#include "common/platform/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <memory>

#include "common/platform/port.h"
#include "common/platform/posix/system.h"
#include "common/support/text.h"

namespace reprlint::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

FileType type_at(int folder, const char* path) {
  struct stat status{};
  if (::fstatat(folder, path, &status, 0) != 0) return FileType::kMissing;
  if (S_ISREG(status.st_mode)) return FileType::kFile;
  return S_ISDIR(status.st_mode) ? FileType::kFolder : FileType::kOther;
}

// For file systems whose listings do not say.
bool is_link_at(int folder, const char* name) {
  struct stat status{};
  return ::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode);
}

std::int64_t nanoseconds_in(timespec time) {
  return (time.tv_sec * std::int64_t{1'000'000'000}) + time.tv_nsec;
}

FileVersion version_of(const struct stat& status) {
  return {static_cast<std::uint64_t>(status.st_size), nanoseconds_in(modified_at(status)),
          nanoseconds_in(touched_at(status)), status.st_nlink};
}

std::error_code read_open_file(int file, std::size_t limit, std::string& bytes,
                               FileVersion* version) {
  struct stat status{};
  if (::fstat(file, &status) != 0) return last_error();
  if (!S_ISREG(status.st_mode)) return std::make_error_code(std::errc::not_supported);
  const auto size = static_cast<std::size_t>(status.st_size);
  if (version != nullptr) *version = version_of(status);

  bytes.resize(std::min(size, limit));
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::read(file, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return last_error();
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  bytes.resize(filled);
  return {};
}

}  // namespace

FileType file_type(const Path& path) { return type_at(AT_FDCWD, path.c_str()); }

std::optional<Path> real_path(const Path& path) {
  std::array<char, PATH_MAX> resolved{};
  if (::realpath(path.c_str(), resolved.data()) == nullptr) return std::nullopt;
  return resolved.data();
}

Path current_folder() {
  std::array<char, PATH_MAX> folder{};
  if (::getcwd(folder.data(), folder.size()) == nullptr) {
    throw FileError(errno, "find", "the current folder");
  }
  return folder.data();
}

Path absolute(const Path& path) {
  Path result = path.is_absolute() ? "/" : current_folder();
  for (std::string_view rest = path.string(); !rest.empty();) {
    const std::string_view part = take_until(rest, '/');
    if (part == "..") {
      if (is_link_at(AT_FDCWD, result.c_str())) result = real_path(result).value_or(result);
      result = result.parent();
    } else if (part != "." && !part.empty()) {
      result = result / part;
    }
  }
  return result;
}

std::optional<FileVersion> file_version(const Path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return version_of(status);
}

void make_folder(const Path& path) {
  constexpr mode_t kNewFolderMode = 0777;
  if (::mkdir(path.c_str(), kNewFolderMode) != 0 && errno != EEXIST) {
    throw FileError(errno, "make", path);
  }
}

void remove_file(const Path& path) { ::unlink(path.c_str()); }

std::error_code list_folder(const Path& path, std::vector<FolderEntry>& entries) {
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> folder(::opendir(path.c_str()), close);
  if (!folder) return last_error();
  const int descriptor = ::dirfd(folder.get());
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(folder.get());
    if (entry == nullptr) return last_error();
    const char* name = entry->d_name;
    if (name == std::string_view(".") || name == std::string_view("..")) continue;
    if (entry->d_type == DT_REG || entry->d_type == DT_DIR) {
      entries.push_back(
          {name, entry->d_type == DT_REG ? FileType::kFile : FileType::kFolder, false});
    } else {
      entries.push_back({name, type_at(descriptor, name), is_link_at(descriptor, name)});
    }
  }
}

std::error_code read_file(const Path& path, std::size_t limit, std::string& bytes,
                          FileVersion* version) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const int file = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
  if (file < 0) return last_error();
  const auto close = [](const int* open) { ::close(*open); };
  const std::unique_ptr<const int, decltype(close)> closer(&file, close);
  return read_open_file(file, limit, bytes, version);
}

}  // namespace reprlint::os
