#include "common/platform/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "common/platform/port.h"

namespace reprlint::os {
namespace {

constexpr size_t kReadSize = size_t{64} << 10;
constexpr mode_t kNewFileMode = 0666;
constexpr mode_t kPermissionBits = 0777;

// Repeats a system call that a signal interrupted.
template <typename Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

class Descriptor {
 public:
  Descriptor(const Path& path, int flags)
      : fd_(uninterrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, kNewFileMode); })) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (fd_ < 0) return;
    // A child forked meanwhile shares the lock, which closing alone would leave held.
    if (locked_) ::flock(fd_, LOCK_UN);
    ::close(fd_);
  }

  explicit operator bool() const { return fd_ >= 0; }
  [[nodiscard]] int get() const { return fd_; }

  // Where the file system has no locks, writers go unserialised but each stays atomic.
  // False if the caller gave up.
  bool lock(const KeepWaiting& keep_waiting) {
    const int mode = keep_waiting ? LOCK_EX | LOCK_NB : LOCK_EX;
    do {
      locked_ = uninterrupted([&] { return ::flock(fd_, mode); }) == 0;
      if (locked_ || errno != EWOULDBLOCK) return true;
    } while (keep_waiting && keep_waiting());
    return false;
  }

 private:
  int fd_;
  bool locked_ = false;
};

std::string read_all(int file, const Path& path) {
  struct stat status{};
  const auto size = ::fstat(file, &status) == 0 ? static_cast<size_t>(status.st_size) : 0;
  if (size > kLargestFile) throw FileError(EFBIG, "read", path);
  std::string bytes;
  bytes.reserve(size + kReadSize);
  while (bytes.size() <= kLargestFile) {
    const size_t used = bytes.size();
    bytes.resize(used + kReadSize);
    const ssize_t count = uninterrupted([&] { return ::read(file, &bytes[used], kReadSize); });
    if (count < 0) throw FileError(errno, "read", path);
    bytes.resize(used + static_cast<size_t>(count));
    if (count == 0) return bytes;
  }
  throw FileError(EFBIG, "read", path);
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = uninterrupted([&] { return ::write(fd, bytes.data(), bytes.size()); });
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

void replace(const Path& path, std::string_view bytes, const struct stat& old) {
  const Path target = resolved(path);
  // One name for every writer: the lock is held, and the next one clears what a killed one left.
  const std::string draft = target.string() + ".reprlint-draft";
  ::unlink(draft.c_str());
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
  if (!file) throw FileError(errno, "write", path);
  // Both are courtesies, which some users and file systems cannot offer.
  [[maybe_unused]] const int owner_kept = ::fchown(file.get(), old.st_uid, old.st_gid);
  ::fchmod(file.get(), old.st_mode & kPermissionBits);
  if (!write_all(file.get(), bytes) || ::fsync(file.get()) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    ::unlink(draft.c_str());
    throw FileError(error, "write", path);
  }
}

// False if another writer replaced the file while we waited for its lock.
bool try_edit(const Path& path, const Edit& edit, const KeepWaiting& keep_waiting) {
  const bool existed = is_file(path);
  Descriptor file(path, O_RDWR | O_CREAT);
  if (!file) throw FileError(errno, "write", path);
  if (!file.lock(keep_waiting)) throw FileError(EBUSY, "write", path);
  struct stat held{};
  struct stat named{};
  if (::fstat(file.get(), &held) != 0) throw FileError(errno, "write", path);
  if (::stat(path.c_str(), &named) != 0 || held.st_ino != named.st_ino) return false;
  try {
    if (const auto bytes = edit(read_all(file.get(), path))) replace(path, *bytes, held);
  } catch (...) {
    if (!existed && held.st_size == 0) ::unlink(path.c_str());
    throw;
  }
  return true;
}

}  // namespace

std::string read_file(const Path& path) {
  // Opening a pipe would wait for a writer. One that has a writer is read to its end.
  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  if (!file || ::fcntl(file.get(), F_SETFL, 0) != 0) throw FileError(errno, "read", path);
  std::string bytes = read_all(file.get(), path);
  struct stat status{};
  if (bytes.empty() && ::fstat(file.get(), &status) == 0 && S_ISFIFO(status.st_mode)) {
    throw FileError(EPIPE, "read", path);
  }
  return bytes;
}

void edit_file(const Path& path, const Edit& edit, const KeepWaiting& keep_waiting) {
  if (::access(path.c_str(), F_OK) == 0 && !is_file(path)) {
    // A device or a pipe, such as /dev/stdout, has no old bytes and must not be replaced.
    if (const auto bytes = edit({})) append_to_file(path, *bytes);
    return;
  }
  // Each retry means that another writer finished, so only a faulty file system reaches the bound.
  constexpr int kAttempts = 100'000;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (try_edit(path, edit, keep_waiting)) return;
  }
  throw FileError(EBUSY, "write", path);
}

void append_to_file(const Path& path, std::string_view bytes) {
  const Descriptor file(path, O_WRONLY | O_CREAT | O_APPEND);
  if (!file || !write_all(file.get(), bytes)) throw FileError(errno, "write", path);
}

std::string read_standard_input() { return read_all(STDIN_FILENO, "standard input"); }

std::string read_some_standard_input() {
  std::string bytes(kReadSize, '\0');
  const ssize_t count =
      uninterrupted([&] { return ::read(STDIN_FILENO, bytes.data(), bytes.size()); });
  if (count < 0) throw FileError(errno, "read", "standard input");
  bytes.resize(static_cast<size_t>(count));
  return bytes;
}

void write_to_stderr(std::string_view bytes) {
  // A standard stream is there to be inherited; a file that was merely opened is not.
  if (::fcntl(STDERR_FILENO, F_GETFD) == 0) write_all(STDERR_FILENO, bytes);
}

}  // namespace reprlint::os
