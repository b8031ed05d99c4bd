#include "analyzer/workspace/folders.h"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace reprlint::workspace {

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path += folder;
  if (!path.empty() && path.back() != '/') path += '/';
  path += name;
  return path;
}

std::string_view parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string absolute_path(const std::string& path) {
  std::error_code ignored;
  std::string result;
  for (const auto& part : std::filesystem::absolute(path.empty() ? "." : path, ignored)) {
    if (part == "..") {
      result = std::string(parent_path(os::real_path(result).value_or(result)));
    } else if (part != "." && !part.empty()) {
      result = join_path(result, part.native());
    }
  }
  return result;
}

std::string read_small_file(const std::string& path) {
  constexpr std::size_t kLimit = std::size_t{1} << 20;
  std::string bytes;
  if (os::read_file(path, kLimit, bytes)) bytes.clear();
  return bytes;
}

Listing Listing::of(const std::string& folder) {
  Listing listing;
  listing.error = os::list_folder(folder, listing.entries);
  std::ranges::sort(listing.entries, {}, &os::FolderEntry::name);
  return listing;
}

const os::FolderEntry* Listing::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(entries, name, {}, &os::FolderEntry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

bool Listing::has(std::string_view name, os::FileType type) const {
  const os::FolderEntry* entry = find(name);
  return entry != nullptr && entry->type == type;
}

const Listing& Folders::list(const std::string& folder) {
  std::unique_lock lock(mutex_);
  if (const auto found = listings_.find(folder); found != listings_.end()) return found->second;
  lock.unlock();
  Listing listing = Listing::of(folder);
  lock.lock();
  return listings_.try_emplace(folder, std::move(listing)).first->second;
}

void list_ahead(const std::stop_token& stop, Folders& folders, const std::string& top) {
  for (std::vector<std::string> left = {top}; !left.empty() && !stop.stop_requested();) {
    const std::string folder = std::move(left.back());
    left.pop_back();
    for (const os::FolderEntry& entry : folders.list(folder).entries) {
      if (entry.type != os::FileType::kFolder || entry.is_link || entry.name == "__pycache__")
        continue;
      left.push_back(join_path(folder, entry.name));
    }
  }
}

}  // namespace reprlint::workspace
