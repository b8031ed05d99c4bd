// Finds the file that an import statement would load.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analyzer/workspace/file.h"
#include "analyzer/workspace/folders.h"
#include "analyzer/workspace/project.h"

namespace reprlint::workspace {

struct Found {
  enum class Kind : std::uint8_t { kMissing, kSource, kNamespace, kNative };
  Kind kind = Kind::kMissing;
  File file;  // kSource
};

// An import, with all that its result depends on besides the project. It owns none of its text.
struct Import {
  // `name` is absolute and dotted.
  static Import of(std::string_view name, const File& importer);

  std::string_view root;    // the importer's
  std::string_view folder;  // that holds the importer; empty if that is installed
  std::string_view name;
};

// Thread-safe. The project must outlive it.
class ImportFinder {
 public:
  explicit ImportFinder(const Project& project) : project_(project), folders_(project.workspace) {}

  Found find(const Import& import);

 private:
  Found find_redirected(std::string_view name);
  Found find_under(Path folder, std::string_view name, std::string_view rest);
  [[nodiscard]] bool is_installed(const Path& folder, const Import& import) const;

  const Project& project_;
  Folders folders_;
};

// The source file under `root` whose module would hold the dotted `name`. If there is none, the
// place where it is missing, which does not exist.
Path home_of(const Workspace& workspace, std::string_view name, const Path& root);

}  // namespace reprlint::workspace
