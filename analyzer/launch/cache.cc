#include "analyzer/launch/cache.h"

#include <fmt/format.h>

#include "analyzer/workspace/roots.h"
#include "common/platform/self.h"
#include "common/support/hash.h"

namespace reprlint::launch {

std::optional<Path> project_folder(const workspace::Workspace& workspace, const Path& start) {
  const Path home = os::resolved(os::home_folder().value_or("/"));
  const std::optional<Path> root = workspace::project_root(workspace, start);
  for (const Path& folder : {os::resolved(root.value_or(start)), os::resolved(start)}) {
    if (!home.is_within(folder)) return folder;
  }
  return std::nullopt;
}

std::string digest(std::string_view text) { return fmt::format("{:016x}", hash_text(text)); }

std::optional<Path> in_cache(std::string_view name) {
  const std::optional<Path> cache = os::cache_folder();
  return cache ? std::optional(*cache / "reprlint" / name) : std::nullopt;
}

void store(const Path& file, const std::string& text) {
  os::make_folders(file.parent());
  os::edit_file(file, [&](const std::string&) { return text; });
}

}  // namespace reprlint::launch
