#include "analyzer/report/uri.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "common/support/spelling.h"

namespace reprlint::report {
namespace {

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos;
    result += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return result;
}

// A `%` that starts no escape stands for itself.
std::string unescaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        text.size() >= 3 && text[0] == '%' &&
        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    result += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return result;
}

// Never so on a system without drives, where such a path is relative.
bool starts_with_drive(const std::string& path) {
  return path.size() > 1 && path[1] == ':' && path[0] != '/' && Path(path).is_absolute();
}

}  // namespace

std::string uri_of(const Path& path) {
  const std::string& text = path.string();
  if (!path.is_absolute()) return escaped(text);
  if (starts_with_drive(text)) return "file:///" + text.substr(0, 2) + escaped(text.substr(2));
  return (text.starts_with("//") ? "file:" : "file://") + escaped(text);
}

std::optional<Path> path_of(std::string_view uri) {
  constexpr std::string_view kScheme = "file:";
  if (!equal_ignoring_case(uri.substr(0, kScheme.size()), kScheme)) return std::nullopt;
  std::string path = unescaped(uri.substr(kScheme.size()));
  // Any other host stays, as the start of a share's name.
  for (const std::string_view here : {"///", "//localhost/"}) {
    if (equal_ignoring_case(path.substr(0, here.size()), here)) path.erase(0, here.size() - 1);
  }
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) return std::nullopt;
  if (starts_with_drive(path.substr(1))) {
    path.erase(0, 1);
    path[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(path[0])));
  }
  return path;
}

}  // namespace reprlint::report
