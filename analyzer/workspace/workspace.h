#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "analyzer/workspace/source_text.h"
#include "common/platform/file.h"
#include "common/platform/path.h"

namespace reprlint::workspace {

struct Listing {
  std::vector<os::FolderEntry> entries;  // sorted by name
  std::error_code error;

  // Null if there is no such entry.
  [[nodiscard]] const os::FolderEntry* find(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] bool has(std::string_view name, os::FileType type) const;

  [[nodiscard]] bool is_package() const { return has("__init__.py", os::FileType::kFile); }
};

// The files that a scan sees: those on disk, and overlays that stand in for unsaved or edited ones.
// It caches nothing. A copy is cheap, and later overlays leave it as it was, so a scan can work on
// one while an editor goes on. Const members are thread-safe.
class Workspace {
 public:
  static constexpr std::size_t kLargestSource = std::size_t{64} << 20;

  // Neither the file nor its folder need exist.
  void set_overlay(const Path& path, std::string bytes);
  void remove_overlay(const Path& path);
  [[nodiscard]] bool has_overlays() const { return !overlays_.empty(); }

  [[nodiscard]] os::FileType type(const Path& path) const;
  [[nodiscard]] bool exists(const Path& path) const { return type(path) != os::FileType::kMissing; }
  [[nodiscard]] bool is_file(const Path& path) const { return type(path) == os::FileType::kFile; }
  [[nodiscard]] bool is_folder(const Path& path) const {
    return type(path) == os::FileType::kFolder;
  }

  // Absolute and free of symbolic links, if it exists.
  [[nodiscard]] std::optional<Path> real_path(const Path& path) const;

  [[nodiscard]] Listing list(const Path& folder) const;

  // The file's bytes. Throws os::FileError.
  [[nodiscard]] std::string read(const Path& path) const;

  // The start of a file such as pyvenv.cfg; empty if it cannot be read. It never waits on a pipe.
  [[nodiscard]] std::string read_small(const Path& path, std::size_t limit = 1 << 20) const;

  // A module, or a notebook if it is named so.
  [[nodiscard]] Source source(const Path& path) const;

 private:
  struct Overlay {
    std::shared_ptr<const std::string> bytes;
    std::int64_t revision;
  };

  [[nodiscard]] const Overlay* overlay_of(const Path& path) const;

  std::map<Path, Overlay> overlays_;  // by resolved path
  std::int64_t revision_ = 0;
};

bool is_notebook(std::string_view path);

}  // namespace reprlint::workspace
