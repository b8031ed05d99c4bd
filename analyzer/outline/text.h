// A module's text, which stays in memory only if it is much used. Private to this stage.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/syntax/tree.h"
#include "analyzer/workspace/file.h"
#include "common/platform/file.h"

namespace reprlint::outline {

// Thread-safe. If the file changes, its text reads as blank lines: offsets stay in range, and
// nothing parses.
class Text {
 public:
  // Without a version, `text` is kept from the start.
  Text(const workspace::File& file, std::string_view text, std::optional<os::FileVersion> version);

  struct View {
    std::string_view text;
    bool is_kept;  // otherwise valid only until this thread borrows another module's
  };
  View borrow();

  std::string_view keep();

  // Exchanges a copy of the text for the buffer of this thread's oldest loan.
  void lend(std::string& text) const;

  // The number, from 1, of the line that holds `offset` in a borrowed view.
  int line_number(const View& view, syntax::Offset offset);

  [[nodiscard]] bool has_changed() const { return has_changed_; }

 private:
  void read_again(std::string& text);

  const workspace::File& file_;
  std::size_t size_;
  std::optional<os::FileVersion> version_;
  std::uint64_t identity_;         // no other Text has had it
  std::atomic<int> readings_ = 0;  // made so far for want of keeping it
  std::atomic<bool> has_changed_ = false;
  std::once_flag is_read_;
  std::string kept_;
  std::once_flag is_indexed_;
  std::vector<int> first_lines_;  // of each step of the index
};

}  // namespace reprlint::outline
