// Keeps each package's results from one scan to the next.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "analyzer/model/program.h"
#include "analyzer/scan/examined.h"

namespace reprlint::scan {

// A package is a module or a folder directly under a root, such as site-packages. Its results hold
// while the executable, the settings and its files are unchanged, and while each import that its
// analysis consulted still finds the same unchanged file, or still finds none.
//
// A cache that cannot be read or written costs only time. The arguments must outlive the object,
// and each `results` has a place for every file of the project.
class PackageCache {
 public:
  PackageCache(const workspace::Project& project, const Options& options,
               const model::Program& program);

  // Fills in the results that still hold. Returns the indices of the other files, in order.
  std::vector<std::size_t> load(std::span<ExaminedFile> results);

  // Keeps those of the packages that were not loaded.
  void save(std::span<const ExaminedFile> results) const;

 private:
  struct Package {
    std::vector<std::size_t> files;
    Path stored_in;
    bool is_loaded = false;
  };

  bool load(const Package& package, std::span<ExaminedFile> results) const;
  void save(const Package& package, std::span<const ExaminedFile> results,
            std::span<const workspace::Warning> limits_met) const;

  const model::Program& program_;
  unsigned threads_;
  std::vector<Package> packages_;
};

}  // namespace reprlint::scan
