#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace reprlint::runtime::os {

// `what()` reads "cannot write PATH: Permission denied"; `code()` holds the errno value.
class FileError : public std::system_error {
 public:
  FileError(int error, std::string_view action, const std::string& path);
};

// The file's bytes. Throws FileError, also for a file too large to be a list or a source file.
std::string read_file(const std::string& path);

// Whether `path` names a regular file, or a link to one.
bool is_file(const std::string& path);

// Given a file's bytes (none if it is missing), returns its new bytes, or nothing to leave it be.
using Edit = std::function<std::optional<std::string>(const std::string&)>;

// Applies `edit` under a lock that other processes respect, creating the file if need be. Readers
// see the old bytes or the new, even if this process is killed. A symbolic link is followed and
// the file's mode is kept. Throws FileError, or what `edit` throws, and then changes nothing.
void edit_file(const std::string& path, const Edit& edit);

// Adds `bytes` to the end of a file in one piece, so that processes may share it. No descriptor is
// kept, since the host may close or reuse any. Throws FileError.
void append_to_file(const std::string& path, std::string_view bytes);

// Writes to descriptor 2, unbuffered. A failure is ignored.
void write_to_stderr(std::string_view bytes);

}  // namespace reprlint::runtime::os
