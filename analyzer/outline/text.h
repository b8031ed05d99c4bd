// A module's text, which stays in memory only if it is much used: an environment's source is
// larger than all else that a scan holds. Private to this stage.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

#include "analyzer/syntax/forms.h"
#include "analyzer/workspace/workspace.h"

namespace reprlint::outline {

using SharedText = std::shared_ptr<const workspace::SourceText>;

// Reads a scan's files, and holds on to the last few megabytes of them. Thread-safe.
class TextCache {
 public:
  explicit TextCache(const workspace::Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] workspace::Source read(const Path& file) const { return workspace_.source(file); }
  void hold(SharedText text);

 private:
  const workspace::Workspace& workspace_;
  std::mutex mutex_;
  std::deque<SharedText> held_;
  std::size_t bytes_ = 0;
};

// What the modules of one scan share.
struct Caches {
  TextCache texts;
  syntax::FormCache forms;
};

// Thread-safe. If the file changes, its text reads as blank lines: offsets stay in range, and
// nothing parses.
class Text {
 public:
  // Without a cache, the text is kept from the start.
  Text(const Path& file, const workspace::Source& source, TextCache* cache);

  // Reads the file again if nothing holds its text any more.
  SharedText get();

  [[nodiscard]] bool has_changed() const { return has_changed_; }

 private:
  const Path& file_;
  TextCache* cache_;
  std::size_t size_;
  std::int64_t modified_;
  std::atomic<bool> has_changed_ = false;

  std::mutex mutex_;  // guards what follows
  std::weak_ptr<const workspace::SourceText> last_;
  SharedText kept_;
  int readings_ = 0;
};

}  // namespace reprlint::outline
