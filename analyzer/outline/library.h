#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analyzer/outline/module.h"
#include "analyzer/workspace/imports.h"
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
  bool has_warning = false;        // which warnings() gives from now on
};

// What a scanned file, or the result of an import, is at present.
struct Stamp {
  const workspace::File* file = nullptr;  // null for an import that finds no source
  std::uint64_t digest = 0;               // differs if anything does that an analysis could see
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

  // Neither reads the file. If it is read later, its text is no older than the stamp.
  Stamp stamp(std::size_t index);
  Stamp stamp(const workspace::Import& import);

  // The imports made so far by these scanned files, by the modules that those found, and so on:
  // all that an analysis of the files can have consulted. Nothing if one of the modules
  // has a warning that opening the files would not give again. No import may be under way.
  [[nodiscard]] std::optional<std::vector<workspace::Import>> imports_reached(
      std::span<const std::size_t> files) const;

  // Unreadable files and syntax errors met so far in scanned files, sorted.
  [[nodiscard]] std::vector<workspace::Warning> warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprlint::outline
