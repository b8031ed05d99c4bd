#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reprlint {

// A file's name, in UTF-8 and with "/" between its parts on every system. Nothing here touches the
// disk. A path keeps the spelling it was given; os::absolute() makes the plain one that parent(),
// is_within() and comparisons expect.
class Path {
 public:
  Path() = default;
  // NOLINTBEGIN(google-explicit-constructor): a path is text
  Path(std::string text) : text_(std::move(text)) {}
  Path(std::string_view text) : text_(text) {}
  Path(const char* text) : text_(text) {}
  operator const std::string&() const { return text_; }
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const std::string& string() const { return text_; }
  [[nodiscard]] const char* c_str() const { return text_.c_str(); }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] bool is_absolute() const { return text_.starts_with('/'); }
  [[nodiscard]] bool is_root() const { return text_ == "/"; }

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
inline constexpr char kPathListSeparator = ':';

}  // namespace reprlint
