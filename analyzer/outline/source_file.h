// One file of a scan, read and outlined at most once. Private to this stage.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>

#include "analyzer/outline/library.h"
#include "analyzer/outline/text.h"

namespace reprlint::outline {

// Thread-safe.
class SourceFile {
 public:
  // `file` must outlive it. With `is_thorough` the file is parsed whole, to find any syntax error.
  // Otherwise only those are seen that the skimmer meets, or that lie in code which a walk reaches.
  SourceFile(const workspace::File& file, bool is_thorough)
      : file_(file), is_thorough_(is_thorough) {}

  [[nodiscard]] const workspace::File& file() const { return file_; }

  Opened open(Caches& caches);

  // Null if it cannot be read.
  const Module* import(Caches& caches);

  Stamp stamp();

  std::optional<workspace::Warning> warning();

  // Whether it has a warning that another scan of the same text might not give: the system refused
  // to read it, or some walk came upon a syntax error.
  bool has_passing_warning();

 private:
  void load(Caches& caches, bool is_imported);

  const workspace::File& file_;
  bool is_thorough_;

  std::mutex mutex_;  // guards what follows
  bool is_read_ = false;
  bool is_unreadable_ = false;
  bool is_worth_checking_ = false;
  std::size_t plain_classes_ = 0;
  std::optional<os::FileVersion> version_;  // the earliest that was seen
  std::unique_ptr<Module> module_;
  std::optional<workspace::Warning> warning_;
};

}  // namespace reprlint::outline
