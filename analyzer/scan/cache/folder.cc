#include "analyzer/scan/cache/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "common/platform/file.h"
#include "common/platform/self.h"

namespace reprlint::scan {

std::optional<Path> cache_folder(std::string_view name) {
  if (const auto chosen = os::environment_variable("REPRLINT_CACHE_DIR")) {
    return os::absolute(*chosen) / name;
  }
  const std::optional<Path> cache = os::cache_folder();
  return cache ? std::optional(*cache / "reprlint" / name) : std::nullopt;
}

std::string cache_file_name(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

void prune(const Path& folder) {
  constexpr std::uint64_t kMostBytes = std::uint64_t{128} << 20;
  constexpr std::uint64_t kLeastFileSize = std::uint64_t{8} << 10;  // which bounds their number

  std::vector<os::FolderEntry> entries;
  if (os::list_folder(folder, entries)) return;
  std::vector<std::pair<os::FileVersion, Path>> files;
  for (const os::FolderEntry& entry : entries) {
    // The user chooses the folder, and may keep other things there.
    const bool is_ours = std::min(entry.name.find_first_not_of("0123456789abcdef"),
                                  entry.name.size()) == cache_file_name(0).size();
    const Path file = folder / entry.name;
    if (const auto version = is_ours ? os::file_version(file) : std::nullopt) {
      files.emplace_back(*version, file);
    }
  }
  std::ranges::sort(files, std::greater(), [](const auto& file) { return file.first.modified; });
  std::uint64_t bytes = 0;
  for (const auto& [version, file] : files) {
    bytes += std::max(version.size, kLeastFileSize);
    if (bytes > kMostBytes) os::remove_file(file);
  }
}

}  // namespace reprlint::scan
