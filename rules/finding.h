#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/list/entry.h"
#include "rules/rule.h"

namespace reprlint::rules {

// A stretch of one source line. The strings are the file's own text: renderers must escape them.
struct Place {
  std::string file;        // as the user would open it; empty for a native type
  std::string short_path;  // "pkg/mod.py"
  int line = 0;
  int column = 0;      // in characters, from 1
  int end_column = 0;  // one past the last character
  std::string source;  // the whole line, indentation included
  int cell = 0;        // in a notebook, where `line` counts within the cell
};

struct Step {
  Place place;
  std::string function;
};

struct Finding {
  const Rule* rule = nullptr;
  std::string type;      // "pkg.mod.Outer.Inner", or a module's name
  std::string at_fault;  // the base that `type` inherits this finding from, else `type`
  Place place;           // of the class statement
  std::string message;
  std::string suggestion;
  std::vector<Step> trail;  // from the entry point to the cause

  // The narrowest safe entry, without a comment. Absent where the rule writes none, or where the
  // entry of `at_fault` already covers this type.
  std::optional<list::Entry> entry;
  std::vector<std::string> other_sizes;  // each needs `entry` again, with that as its `over`

  // False if no file of its place or its trail has an ignore comment, so that none need be read.
  bool may_be_ignored = true;

  bool is_minor = false;  // a case of its rule that is only a note

  [[nodiscard]] Severity severity() const { return is_minor ? Severity::kNote : rule->severity; }
};

}  // namespace reprlint::rules
