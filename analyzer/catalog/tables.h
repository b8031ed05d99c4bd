// The catalog's contents, between the reader that fills them and the queries.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <re2/re2.h>
#include <re2/set.h>

#include "analyzer/catalog/addition.h"
#include "analyzer/catalog/entries.h"
#include "common/support/hash.h"

namespace reprlint::catalog {

// Entries found by regular expressions that match a whole name.
template <typename Entry>
class PatternTable {
 public:
  // Returns RE2's complaint, or nothing if the pattern is valid.
  std::string add(const std::string& pattern, Entry entry) {
    std::string error;
    if (patterns_.Add(pattern, &error) >= 0) entries_.push_back(std::move(entry));
    return error;
  }

  [[nodiscard]] bool compile() { return patterns_.Compile(); }

  [[nodiscard]] const Entry* find(std::string_view name) const {
    std::vector<int> matches;
    if (!patterns_.Match({name.data(), name.size()}, &matches)) return nullptr;
    return &entries_[std::ranges::max(matches)];
  }

 private:
  RE2::Set patterns_{RE2::Quiet, RE2::ANCHOR_BOTH};
  std::vector<Entry> entries_;
};

struct Tables {
  PatternTable<Call> calls;
  PatternTable<Record> records;
  PatternTable<std::string> homes;
  PatternTable<std::string> fields;
  std::array<PatternTable<Assumption>, kAssumptions> assumptions;
  TextMap<std::string, Call> barriers;
  std::multimap<std::string, Method, std::less<>> methods;
  TextMap<std::string, NativeClass> native_classes;
  std::vector<std::string> added_barriers;
};

// Adds one file's entries. Throws Error, naming the file and line, if one is invalid.
void read_entries(const Addition& source, bool is_built_in, Tables& tables);

}  // namespace reprlint::catalog
