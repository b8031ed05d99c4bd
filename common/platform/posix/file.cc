#include "common/platform/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <memory>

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

std::error_code read_open_file(int file, std::size_t limit, std::string& bytes,
                               FileVersion* version) {
  struct stat status{};
  if (::fstat(file, &status) != 0) return last_error();
  if (!S_ISREG(status.st_mode)) return std::make_error_code(std::errc::not_supported);
  const auto size = static_cast<std::size_t>(status.st_size);
  if (version != nullptr) {
    *version = {size,
                (status.st_mtim.tv_sec * std::int64_t{1'000'000'000}) + status.st_mtim.tv_nsec};
  }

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

FileType file_type(const std::string& path) { return type_at(AT_FDCWD, path.c_str()); }

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (::realpath(path.c_str(), resolved.data()) == nullptr) return std::nullopt;
  return resolved.data();
}

std::error_code list_folder(const std::string& path, std::vector<FolderEntry>& entries) {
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

std::error_code read_file(const std::string& path, std::size_t limit, std::string& bytes,
                          FileVersion* version) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const int file = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
  if (file < 0) return last_error();
  const auto close = [](const int* open) { ::close(*open); };
  const std::unique_ptr<const int, decltype(close)> closer(&file, close);
  return read_open_file(file, limit, bytes, version);
}

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  constexpr std::size_t kLongestCharacter = 4;
  std::string text(bytes.size() * kLongestCharacter, '\0');
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;

  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  ::iconv(converter, &in, &in_left, &out, &out_left);
  ::iconv(converter, nullptr, nullptr, &out, &out_left);  // some encodings hold a character back
  ::iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  text.shrink_to_fit();
  return text;
}

}  // namespace reprlint::os
