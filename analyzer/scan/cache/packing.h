// The bytes of a package's file in the cache. Only the executable that wrote them reads them, so
// the format has no version.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/scan/examined.h"
#include "analyzer/workspace/imports.h"

namespace reprlint::scan {

// What a package's results were made from.
struct Inputs {
  std::vector<workspace::Import> imports;
  std::uint64_t digest = 0;  // of the stamps of its files, and then of those imports
};

// A file is stored as its index in one of these, since another scan may spell its path otherwise.
// Some may be null.
using FileTable = std::span<const workspace::File* const>;

std::string pack(const Inputs& inputs, std::span<const ExaminedFile* const> results,
                 FileTable files);

struct Damaged : std::runtime_error {
  Damaged() : std::runtime_error("damaged cache") {}
};

// Reads the parts in the order of its members. Each of them throws Damaged.
class Unpacker {
 public:
  // The bytes must outlive it, and the imports that it gives.
  explicit Unpacker(std::string_view bytes);

  Inputs inputs();
  ExaminedFile next_result(FileTable files);

 private:
  std::string_view rest_;
};

}  // namespace reprlint::scan
