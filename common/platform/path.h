#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/support/system.h"

namespace reprlint {

// The size of what makes a path absolute, or 0: "/", and on Windows also "C:/" or "//host/share".
std::size_t root_size(std::string_view path, bool is_windows = kIsWindows);

// A file's name, in UTF-8 and with "/" between its parts on every system: on Windows a backslash
// becomes one. Nothing here touches the disk. A path keeps the spelling it was given;
// os::absolute() makes the plain one that parent(), is_within() and comparisons expect.
class Path {
 public:
  Path() = default;
  // NOLINTBEGIN(google-explicit-constructor): a path is text
  Path(std::string text) : text_(std::move(text)) {
    if constexpr (kIsWindows) std::ranges::replace(text_, '\\', '/');
  }
  Path(std::string_view text) : Path(std::string(text)) {}
  Path(const char* text) : Path(std::string(text)) {}
  operator const std::string&() const { return text_; }
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const std::string& string() const { return text_; }
  [[nodiscard]] const char* c_str() const { return text_.c_str(); }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] bool is_absolute() const { return root_size(text_) > 0; }
  [[nodiscard]] bool is_root() const { return !empty() && root_size(text_) == text_.size(); }

  // The last part.
  [[nodiscard]] std::string_view name() const;

  // The root is its own parent, and that of a bare name is empty.
  [[nodiscard]] Path parent() const;

  // This path, and then each folder above it.
  [[nodiscard]] std::vector<Path> upward() const;

  // Whether this is `folder`, or lies beneath it.
  [[nodiscard]] bool is_within(const Path& folder) const;

  // The way here from `folder`: "." if they are the same, and this path itself if it is elsewhere.
  [[nodiscard]] Path relative_to(const Path& folder) const;

  // An absolute `rest` is taken as it is.
  [[nodiscard]] Path operator/(std::string_view rest) const;

  friend bool operator==(const Path&, const Path&) = default;
  friend std::strong_ordering operator<=>(const Path&, const Path&) = default;

 private:
  std::string text_;
};

inline bool is_one_of(const Path& path, const std::vector<Path>& paths) {
  return std::ranges::find(paths, path) != paths.end();
}

// What stands between the paths in a variable such as PATH.
inline constexpr char kPathListSeparator = kIsWindows ? ';' : ':';

// A file's name in a form that is the same however the system lets it be spelled, for comparing
// only. Where there is but one spelling it is the argument itself, and costs nothing.
#ifdef _WIN32
std::string comparable(std::string_view name);
#else
inline std::string_view comparable(std::string_view name) { return name; }
#endif

}  // namespace reprlint
