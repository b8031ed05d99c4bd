#include "analyzer/launch/cache.h"

#include <chrono>
#include <thread>

#include "analyzer/scan/cache/folder.h"
#include "analyzer/workspace/roots.h"
#include "common/platform/self.h"

namespace reprlint::launch {

std::optional<Path> project_folder(const workspace::Workspace& workspace, const Path& start) {
  const Path home = os::resolved(os::home_folder().value_or("/"));
  const std::optional<Path> root = workspace::project_root(workspace, start);
  for (const Path& folder : {os::resolved(root.value_or(start)), os::resolved(start)}) {
    if (!home.is_within(folder)) return folder;
  }
  return std::nullopt;
}

void store(const Path& file, const std::string& text) {
  if (workspace::Workspace().read_small(file, text.size() + 1) == text) return;
  os::make_folders(file.parent());
  // Another run may hold the lock for as long as it is suspended.
  constexpr int kMostWaits = 200;
  const auto keep_waiting = [waits = 0]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return ++waits < kMostWaits;
  };
  os::edit_file(file, [&](const std::string&) { return text; }, keep_waiting);
  scan::prune(file.parent());
}

}  // namespace reprlint::launch
