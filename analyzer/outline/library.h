#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "analyzer/outline/module.h"
#include "analyzer/workspace/project.h"

namespace reprlint::outline {

// What `import name` would find.
struct Imported {
  enum class Kind : std::uint8_t { kMissing, kSource, kNamespace, kNative };
  Kind kind = Kind::kMissing;      // kNative: an extension or a module built into the interpreter
  const Module* module = nullptr;  // kSource
};

// A scanned file.
struct Opened {
  const Module* module = nullptr;  // null if it could not be read, or plainly has nothing to check
  std::size_t plain_classes = 0;   // that it holds, in the latter case
};

// Owns every module of a scan, and outlines each file once, when first asked. Thread-safe.
class Library {
 public:
  // The project must outlive it.
  explicit Library(const workspace::Project& project);
  ~Library();

  // Reads `project.files[index]`.
  Opened open(std::size_t index);

  // Looks in the folder that `importer` is itself imported from, then along the search path. A
  // scanned file gives the same Module here as from open().
  Imported import(std::string_view name, const Module& importer);

  // Unreadable files and syntax errors met so far in scanned files, sorted.
  [[nodiscard]] std::vector<workspace::Warning> warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprlint::outline
