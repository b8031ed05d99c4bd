// Reading files and folders. Nothing here throws, or waits on a pipe or a device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace reprlint::os {

// Of what a path leads to, after symbolic links.
enum class FileType : std::uint8_t { kMissing, kFile, kFolder, kOther };

FileType file_type(const std::string& path);

// The absolute path with no symbolic link in it, if there is such a file.
std::optional<std::string> real_path(const std::string& path);

struct FolderEntry {
  std::string name;
  FileType type;
  bool is_link;
};

// Appends the folder's entries, in no order and without "." and "..".
std::error_code list_folder(const std::string& path, std::vector<FolderEntry>& entries);

// Differs between two readings of a file that was written in between.
struct FileVersion {
  std::uint64_t size = 0;
  std::int64_t modified = 0;

  friend bool operator==(const FileVersion&, const FileVersion&) = default;
};

// Replaces `bytes` with the first `limit` bytes of a regular file, reusing its storage. Fails with
// std::errc::not_supported for any other kind of file.
std::error_code read_file(const std::string& path, std::size_t limit, std::string& bytes,
                          FileVersion* version = nullptr);

// `bytes` as UTF-8, or nothing if the system does not know `encoding` or they are not valid in it.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding);

}  // namespace reprlint::os
