// Finds the `# reprlint: ignore[...]` comments of a file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/workspace/source_text.h"
#include "rules/finding.h"

namespace reprlint::scan {

// One rule in a comment's brackets, or a comment without any.
struct Directive {
  std::string selector;  // "ALL" where there are no brackets
  rules::Place place;    // of the comment, without its file
  // The lines that it speaks for: its own, a whole class header, or a whole function.
  int first_line = 0;
  int last_line = 0;

  [[nodiscard]] bool covers(const rules::Place& other) const {
    return other.cell == place.cell && other.line >= first_line && other.line <= last_line;
  }
};

// False only if find_directives() would find none.
bool may_hold_directive(std::string_view text);

std::vector<Directive> find_directives(const workspace::SourceText& source);

}  // namespace reprlint::scan
