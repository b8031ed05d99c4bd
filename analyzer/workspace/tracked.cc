#include "analyzer/workspace/tracked.h"

#include <set>

#include "analyzer/workspace/roots.h"
#include "common/platform/process.h"
#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::workspace {

void drop_untracked(Project& project) {
  const std::optional<Path> found = repository_root(project.workspace, ".");
  if (!found) throw Error("--tracked-only needs a git repository, and this folder is in none");
  const Path root = os::resolved(*found);
  const std::string names = os::output_of(
      {.arguments = {"git", "ls-files", "-z", "--full-name", "--recurse-submodules", "--", ":/"}});
  std::set<Path> tracked;
  for (std::string_view rest = names; !rest.empty();) {
    const std::string_view name = take_until(rest, '\0');
    tracked.insert(root / name);
  }
  std::erase_if(project.files, [&](const File& file) {
    return !file.is_installed && file.real_path.is_within(root) &&
           !tracked.contains(file.real_path);
  });
}

}  // namespace reprlint::workspace
