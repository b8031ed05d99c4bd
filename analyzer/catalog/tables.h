// The catalog's contents, between the reader that fills them and the queries.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/catalog/addition.h"
#include "analyzer/catalog/entries.h"
#include "analyzer/catalog/pattern_set.h"
#include "common/support/hash.h"

namespace reprlint::catalog {

// Entries found by regular expressions that match a whole name.
template <typename Entry>
class PatternTable {
 public:
  // Returns what is wrong with the pattern, or nothing if it is valid.
  std::string add(const std::string& pattern, Entry entry) {
    std::string error = patterns_.add(pattern);
    if (error.empty()) entries_.push_back(std::move(entry));
    return error;
  }

  [[nodiscard]] bool compile() { return patterns_.compile(); }

  [[nodiscard]] const Entry* find(std::string_view name) const {
    const auto index = patterns_.last_match(name);
    return index ? &entries_[*index] : nullptr;
  }

 private:
  PatternSet patterns_;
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
  TextSet<std::string> given_types;  // each call's `gives`
  std::vector<std::string> added_barriers;
};

// Adds one file's entries. Throws Error, naming the file and line, if one is invalid.
void read_entries(const Addition& source, bool is_built_in, Tables& tables);

}  // namespace reprlint::catalog
