// Folder listings, each read once, and the path arithmetic that goes with them.
#pragma once

#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "common/platform/file.h"
#include "common/support/hash.h"

namespace reprlint::workspace {

// These three take paths with no trailing slash, "/" aside. The parent of "/" is "/".
std::string join_path(std::string_view folder, std::string_view name);
std::string_view parent_path(std::string_view path);
std::string_view base_name(std::string_view path);

// Whether `path` is `folder` or lies under it.
bool is_within(std::string_view path, std::string_view folder);

// Absolute and without "." or "..". Symbolic links are kept, unless a ".." depends on one.
std::string absolute_path(const std::string& path);

// The start of a small file such as pyvenv.cfg; empty if it cannot be read.
std::string read_small_file(const std::string& path);

struct Listing {
  std::vector<os::FolderEntry> entries;  // sorted by name
  std::error_code error;

  static Listing of(const std::string& folder);

  // Null if there is no such entry.
  [[nodiscard]] const os::FolderEntry* find(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] bool has(std::string_view name, os::FileType type) const;

  [[nodiscard]] bool is_package() const { return has("__init__.py", os::FileType::kFile); }
};

// Thread-safe. A listing lives as long as this object.
class Folders {
 public:
  const Listing& list(const std::string& folder);

 private:
  std::mutex mutex_;
  TextMap<std::string, Listing> listings_;
};

// Lists the folders under `top` until it is told to stop. It goes from the last to the first, to
// meet a walk that goes the other way.
void list_ahead(const std::stop_token& stop, Folders& folders, const std::string& top);

}  // namespace reprlint::workspace
