#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "analyzer/outline/module.h"
#include "analyzer/source/project.h"

namespace reprlint::outline {

// What `import name` would find.
struct Imported {
  enum class Kind : std::uint8_t { kMissing, kSource, kNamespace, kNative };
  Kind kind = Kind::kMissing;      // kNative: an extension or a module built into the interpreter
  const Module* module = nullptr;  // kSource
};

// Owns every module of a scan, and outlines each file once, when first asked. Thread-safe.
class Library {
 public:
  // The project must outlive it.
  explicit Library(const source::Project& project);
  ~Library();

  // The module of `project.files[index]`. Null if it could not be read, or if it has neither a
  // class nor a `__getattr__`, and so nothing to check.
  const Module* open(std::size_t index);

  // Looks in the folder that `importer` is itself imported from, then along the search path. A
  // scanned file gives the same Module here as from open().
  Imported import(std::string_view name, const Module& importer);

  // Unreadable files and syntax errors met so far in scanned files, sorted.
  [[nodiscard]] std::vector<source::Warning> warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprlint::outline
