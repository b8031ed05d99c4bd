#include "analyzer/cli/paths.h"

#include <algorithm>
#include <string>
#include <system_error>

#include "common/support/text.h"

namespace reprlint::cli {
namespace fs = std::filesystem;

fs::path normalised(const fs::path& path) {
  const fs::path full = fs::absolute(path.empty() ? "." : path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(normalised(path), error);
  return normalised(error ? path : real);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path for_display(const fs::path& path) {
  const fs::path here = fs::current_path();
  const fs::path full = normalised(path);
  return is_within(full, here) ? full.lexically_relative(here) : full;
}

std::vector<fs::path> upward_from(const fs::path& start) {
  std::vector<fs::path> folders = {normalised(start)};
  while (folders.back().has_relative_path()) folders.push_back(folders.back().parent_path());
  return folders;
}

fs::path home_of(std::string_view name, const fs::path& root) {
  std::error_code ignored;
  fs::path folder = root;
  while (true) {
    const std::string part(take_until(name, '.'));
    fs::path module = folder / (part + ".py");
    const bool is_module = fs::exists(module, ignored);
    if (!part.empty() && fs::is_directory(folder / part, ignored) &&
        (!is_module || fs::exists(folder / part / "__init__.py", ignored))) {
      folder /= part;
      continue;
    }
    fs::path package = folder / "__init__.py";
    return !is_module && fs::exists(package, ignored) ? package : module;
  }
}

}  // namespace reprlint::cli
