// Runs every stage over a project, on all cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/catalog/addition.h"
#include "analyzer/scan/unresolved.h"
#include "analyzer/workspace/project.h"
#include "common/support/error.h"
#include "common/support/stop.h"
#include "rules/finding.h"

namespace reprlint::scan {

// Which packages' results are taken from the user's cache, and kept there.
enum class Caching : std::uint8_t { kNone, kInstalled, kAll };

struct Options {
  std::vector<const rules::Rule*> rules;
  std::vector<catalog::Addition> catalog;
  unsigned threads = 0;  // 0: one per core
  Stop stop;             // looked at before each class
  bool frees_model = true;
  Caching caching = Caching::kNone;
  // Told how many files the cache could not answer for, if there are any.
  std::function<void(std::size_t)> before_examining;
};

class Cancelled : public Error {
 public:
  Cancelled() : Error("the scan was cancelled") {}
};

// The same for any number of threads, and with or without the cache.
struct Result {
  std::vector<rules::Finding> findings;      // by file, line and code
  std::vector<workspace::Warning> warnings;  // skipped files and exhausted walks, the project's too
  std::vector<list::Entry> barriers;         // those that the catalog additions declare
  std::vector<Unresolved> unresolved;
  std::size_t files = 0;
  std::size_t classes = 0;
};

// Throws Error if a catalog addition is invalid, and Cancelled once a stop is requested.
Result run(const workspace::Project& project, const Options& options);

struct Definition {
  std::string type;
  Path file;  // empty if it has no source
};

// The class that a dotted name means to the project's files, through any re-export, and then its
// bases. Empty if the name is not a class's.
std::vector<Definition> lineage(const workspace::Project& project, std::string_view dotted_name);

}  // namespace reprlint::scan
