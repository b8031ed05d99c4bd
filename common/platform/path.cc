#include "common/platform/path.h"

#include <algorithm>

namespace reprlint {

std::size_t root_size(std::string_view path, bool is_windows) {
  if (is_windows && path.size() > 2 && path.substr(1, 2) == ":/") return 3;
  if (is_windows && path.size() > 2 && path.starts_with("//") && path[2] != '/') {
    const std::size_t host_end = std::min(path.find('/', 2), path.size());
    return std::min(path.find('/', host_end + 1), path.size());
  }
  return path.starts_with('/') ? 1 : 0;
}

std::string_view Path::name() const { return std::string_view(text_).substr(text_.rfind('/') + 1); }

Path Path::parent() const {
  const std::size_t slash = text_.rfind('/');
  return slash == std::string::npos ? "" : text_.substr(0, std::max(slash, root_size(text_)));
}

std::vector<Path> Path::upward() const {
  std::vector<Path> paths;
  for (Path path = *this; !path.empty(); path = path.is_root() ? Path() : path.parent()) {
    paths.push_back(path);
  }
  return paths;
}

bool Path::is_within(const Path& folder) const {
  const std::size_t size = folder.text_.size();
  return size > 0 && text_.starts_with(folder.text_) &&
         (text_.size() == size || folder.text_.ends_with('/') || text_[size] == '/');
}

Path Path::relative_to(const Path& folder) const {
  if (!is_within(folder)) return *this;
  if (*this == folder) return ".";
  return text_.substr(folder.text_.size() + (folder.text_.ends_with('/') ? 0 : 1));
}

Path Path::operator/(std::string_view rest) const {
  if (empty() || (kIsWindows ? Path(rest).is_absolute() : rest.starts_with('/'))) return rest;
  std::string joined;
  joined.reserve(text_.size() + 1 + rest.size());
  joined += text_;
  if (!joined.ends_with('/')) joined += '/';
  joined += rest;
  return joined;
}

}  // namespace reprlint
