// Splits text into logical lines. It knows only strings, comments, brackets and backslashes.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "analyzer/syntax/problem.h"
#include "analyzer/syntax/tree.h"
#include "common/support/text.h"

namespace reprlint::syntax {

struct LineStart {
  Offset offset;  // of the first character that is not blank
  int indent;     // in columns
};

// Tabs advance to a multiple of eight, and a form feed starts again.
LineStart skip_indentation(std::string_view text, std::size_t line);

struct Line {
  Span span;  // without indentation, or a closing semicolon or comment
  bool is_broken = false;

  // Only from read_in_detail().
  Offset last_equals = 0;  // the last `=` outside brackets, or 0
  bool has_semicolon = false;
  bool has_walrus = false;
};

// A line that is broken, by a bracket or a string left open, is cut short where the next statement
// seems to start. The time taken is linear in the text.
class LineReader {
 public:
  explicit LineReader(std::string_view text);

  // Moves to the next line that holds code, past any marker of a merge conflict.
  std::optional<LineStart> next();

  // Reads the line that next() found.
  Line read(const LineStart& start);
  Line read_in_detail(const LineStart& start);

  // Where the next physical line starts.
  [[nodiscard]] std::size_t position() const { return position_; }
  void move_to(std::size_t line) { position_ = line; }

  void report(std::size_t offset, std::string_view reason);

  // The first that was reported.
  [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }

 private:
  template <bool InDetail>
  Line scan(const LineStart& start);
  void note_mark(Line& line, std::size_t offset, int depth) const;
  [[nodiscard]] bool starts_statement(std::size_t line) const;
  [[nodiscard]] bool is_conflict_marker(std::size_t line) const;
  Offset finish(Offset begin, std::size_t end);
  Line cut_short(const LineStart& start, std::size_t from, std::size_t searched_to);

  std::string_view text_;
  std::size_t position_ = 0;
  std::size_t spare_bytes_;  // how much more may be read a second time
  std::optional<Problem> problem_;
};

}  // namespace reprlint::syntax
