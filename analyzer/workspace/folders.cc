#include "analyzer/workspace/folders.h"

#include <utility>
#include <vector>

#include "common/platform/threads.h"

namespace reprlint::workspace {

const Listing& Folders::list(const Path& folder) const {
  return listings_.get(folder.string(), [&] { return workspace_.list(folder); });
}

void Folders::list_tree(const Path& top, unsigned threads) const {
  for (std::vector<Path> level = {top}; !level.empty();) {
    os::parallel_for(level.size(), threads, [&](std::size_t i) { list(level[i]); });
    for (const Path& folder : std::exchange(level, {})) {
      for (const os::FolderEntry& entry : list(folder).entries) {
        if (entry.type == os::FileType::kFolder && !entry.is_link && entry.name != "__pycache__") {
          level.push_back(folder / entry.name);
        }
      }
    }
  }
}

}  // namespace reprlint::workspace
