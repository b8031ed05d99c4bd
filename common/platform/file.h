// Files and folders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "common/platform/path.h"

namespace reprlint::os {

// Of what a path leads to, after symbolic links.
enum class FileType : std::uint8_t { kMissing, kFile, kFolder, kOther };

FileType file_type(const Path& path);

// The absolute path with no symbolic link in it, if there is such a file.
std::optional<Path> real_path(const Path& path);

// Throws FileError if it has been removed.
Path current_folder();

// Absolute, with no ".", ".." or final slash. Symbolic links are kept, unless a ".." depends on
// one.
Path absolute(const Path& path);

// The same, with symbolic links resolved as far as it exists.
Path resolved(const Path& path);

// Relative to the current folder if it lies there, else absolute.
Path for_display(const Path& path);

struct FolderEntry {
  std::string name;
  FileType type;
  bool is_link;
};

// Appends the folder's entries, in no order and without "." and "..".
std::error_code list_folder(const Path& path, std::vector<FolderEntry>& entries);

// Differs between two readings of a file that was written in between.
struct FileVersion {
  std::uint64_t size = 0;
  std::int64_t modified = 0;
  // A time that an installer cannot set back, as it may the other: when the file or its links last
  // changed, and on Windows when it was made.
  std::int64_t touched = 0;
  std::uint64_t hard_links = 1;  // how many names it has
};

// Nothing if there is no such file.
std::optional<FileVersion> file_version(const Path& path);

// Replaces `bytes` with the first `limit` bytes of a regular file, reusing its storage. Fails with
// std::errc::not_supported for any other kind of file, and never waits on one.
std::error_code read_file(const Path& path, std::size_t limit, std::string& bytes,
                          FileVersion* version = nullptr);

// `what()` reads "cannot write PATH: Permission denied"; `code()` holds the errno value.
class FileError : public std::system_error {
 public:
  FileError(int error, std::string_view action, const Path& path);
};

// The file's bytes. Throws FileError, also for a file too large to be a list or a source file.
std::string read_file(const Path& path);

// Whether `path` names a regular file, or a link to one.
bool is_file(const Path& path);

// Given a file's bytes (none if it is missing), returns its new bytes, or nothing to leave it be.
using Edit = std::function<std::optional<std::string>(const std::string&)>;

// Called each time that another process is found to hold the lock. It pauses, and returns false to
// give up.
using KeepWaiting = std::function<bool()>;

// Applies `edit` under a lock that other processes respect, creating the file if need be. Readers
// see the old bytes or the new, even if this process is killed. A symbolic link is followed and
// the file's mode is kept. Throws FileError, or what `edit` throws, and then changes nothing.
void edit_file(const Path& path, const Edit& edit, const KeepWaiting& keep_waiting = {});

// Makes the folder, and those above it that are missing. Throws FileError.
void make_folders(const Path& path);

// Removes a file, if it is there and may be removed.
void remove_file(const Path& path);

// Adds `bytes` to the end of a file in one piece, so that processes may share it. No descriptor is
// kept, since the host may close or reuse any. Throws FileError.
void append_to_file(const Path& path, std::string_view bytes);

// All of standard input. Throws FileError.
std::string read_standard_input();

// Waits for standard input, and returns the bytes that have come, untranslated. Empty at its end.
// Throws FileError.
std::string read_some_standard_input();

// Writes to descriptor 2, unbuffered. A failure is ignored, and so is a descriptor that the
// process closed and has since reused for a file of its own.
void write_to_stderr(std::string_view bytes);

}  // namespace reprlint::os
