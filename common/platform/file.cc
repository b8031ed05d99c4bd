#include "common/platform/file.h"

#include "common/platform/port.h"

namespace reprlint::os {

FileError::FileError(int error, std::string_view action, const Path& path)
    : std::system_error(error, std::generic_category(),
                        "cannot " + std::string(action) + " " + path.string()) {}

Path resolved(const Path& path) {
  Path full = absolute(path);
  for (const Path& start : full.upward()) {
    if (const std::optional<Path> real = real_path(start)) {
      return start == full ? *real : *real / full.relative_to(start).string();
    }
  }
  return full;
}

Path for_display(const Path& path) { return absolute(path).relative_to(current_folder()); }

bool is_file(const Path& path) { return file_type(path) == FileType::kFile; }

void make_folders(const Path& path) {
  if (path.empty() || file_type(path) == FileType::kFolder) return;
  if (!path.is_root()) make_folders(path.parent());
  make_folder(path);
}

}  // namespace reprlint::os
