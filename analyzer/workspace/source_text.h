#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/platform/file.h"

namespace reprlint::workspace {

struct Position {
  int line;      // from 1; in a notebook, within the cell
  int column;    // in characters, from 1
  int cell = 0;  // from 1, counting every kind of cell; 0 outside a notebook
};

// The text that Python would compile from a file: valid UTF-8 with no byte-order mark, its lines
// ended by "\n". Immutable, and so thread-safe.
class SourceText {
 public:
  struct Cell {
    int number;
    std::size_t offset;
  };

  // How the text differs from the file.
  struct Origin {
    bool has_mark = false;
    std::string encoding;                  // the system's name for it; empty for UTF-8
    std::vector<std::uint32_t> crlf_ends;  // the offset of each "\n" that was "\r\n"
    std::vector<Cell> cells;               // of a notebook
  };

  explicit SourceText(std::string text) : text_(std::move(text)) {}
  SourceText(std::string text, Origin origin)
      : text_(std::move(text)), origin_(std::move(origin)) {}

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const Origin& origin() const { return origin_; }

  // These three take an offset up to the text's size.
  [[nodiscard]] Position position(std::size_t offset) const;
  [[nodiscard]] std::string_view line_at(std::size_t offset) const;  // without its ending

  // The same place in the file's bytes. Nothing for a notebook.
  [[nodiscard]] std::optional<std::size_t> file_offset(std::size_t offset) const;

 private:
  [[nodiscard]] int line_number(std::size_t offset) const;

  std::string text_;
  Origin origin_;
  mutable std::once_flag is_indexed_;
  mutable std::vector<int> first_lines_;  // of each step of the text
};

// Part of a text, which it keeps alive.
class Slice : public std::string_view {
 public:
  Slice(std::shared_ptr<const SourceText> owner, std::string_view part)
      : std::string_view(part), owner_(std::move(owner)) {}

  // Valid only while this lives.
  [[nodiscard]] std::string_view view() const { return {data(), size()}; }

 private:
  std::shared_ptr<const SourceText> owner_;
};

// A source file as read.
struct Source {
  std::shared_ptr<const SourceText> text;  // null if it cannot be read, or Python would refuse it
  std::string problem;                     // the reason for that
  int line = 0;                            // of the problem; 0 when it concerns the whole file
  os::FileVersion version;
};

}  // namespace reprlint::workspace
