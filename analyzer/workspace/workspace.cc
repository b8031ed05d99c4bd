#include "analyzer/workspace/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analyzer/workspace/decode.h"
#include "common/support/text.h"

namespace reprlint::workspace {

const os::FolderEntry* Listing::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(entries, name, {}, &os::FolderEntry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

bool Listing::has(std::string_view name, os::FileType type) const {
  const os::FolderEntry* entry = find(name);
  return entry != nullptr && entry->type == type;
}

void Workspace::set_overlay(const Path& path, std::string bytes) {
  overlays_[os::resolved(path)] = {std::make_shared<const std::string>(std::move(bytes)),
                                   ++revision_};
}

void Workspace::remove_overlay(const Path& path) { overlays_.erase(os::resolved(path)); }

const Workspace::Overlay* Workspace::overlay_of(const Path& path) const {
  if (overlays_.empty()) return nullptr;
  const auto found = overlays_.find(os::resolved(path));
  return found != overlays_.end() ? &found->second : nullptr;
}

os::FileType Workspace::type(const Path& path) const {
  const Path real = overlays_.empty() ? Path() : os::resolved(path);
  for (const auto& [file, overlay] : overlays_) {
    if (file.is_within(real)) return file == real ? os::FileType::kFile : os::FileType::kFolder;
  }
  return os::file_type(path);
}

std::optional<Path> Workspace::real_path(const Path& path) const {
  if (overlays_.empty()) return os::real_path(path);
  return exists(path) ? std::optional(os::resolved(path)) : std::nullopt;
}

Listing Workspace::list(const Path& folder) const {
  Listing listing;
  listing.error = os::list_folder(folder, listing.entries);
  const Path real = overlays_.empty() ? Path() : os::resolved(folder);
  for (const auto& [file, overlay] : overlays_) {
    if (file == real || !file.is_within(real)) continue;
    const Path below = file.relative_to(real);
    std::string_view rest = below.string();
    const std::string name(take_until(rest, '/'));
    std::erase_if(listing.entries, [&](const auto& entry) { return entry.name == name; });
    listing.entries.push_back(
        {name, rest.empty() ? os::FileType::kFile : os::FileType::kFolder, false});
    if (listing.error == std::errc::no_such_file_or_directory) listing.error.clear();
  }
  std::ranges::sort(listing.entries, {}, &os::FolderEntry::name);
  return listing;
}

std::string Workspace::read(const Path& path) const {
  const Overlay* overlay = overlay_of(path);
  return overlay != nullptr ? *overlay->bytes : os::read_file(path);
}

std::string Workspace::read_small(const Path& path, std::size_t limit) const {
  if (const Overlay* overlay = overlay_of(path)) return overlay->bytes->substr(0, limit);
  std::string bytes;
  if (os::read_file(path, limit, bytes)) bytes.clear();
  return bytes;
}

Source Workspace::source(const Path& path) const {
  std::string bytes;
  os::FileVersion version;
  if (const Overlay* overlay = overlay_of(path)) {
    bytes = *overlay->bytes;
    version = {bytes.size(), overlay->revision};
  } else if (const std::error_code error = os::read_file(path, kLargestSource, bytes, &version)) {
    return {.problem = error == std::errc::not_supported ? "not a regular file"
                                                         : "cannot be read: " + error.message()};
  }
  if (version.size > kLargestSource) {
    return {.problem = fmt::format("larger than the limit of {} MiB", kLargestSource >> 20)};
  }
  Source source =
      is_notebook(path.name()) ? decode_notebook(bytes) : decode_module(std::move(bytes));
  source.version = version;
  return source;
}

bool is_notebook(std::string_view path) {
  constexpr std::string_view kSuffix = ".ipynb";
  path.remove_prefix(path.size() - std::min(path.size(), kSuffix.size()));
  return std::ranges::equal(path, kSuffix, {}, ascii_lower);
}

}  // namespace reprlint::workspace
