// Turns mends into changes to a file's bytes, in the file's own style.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fix/mend.h"

namespace reprlint::fix {

// Puts `text` in the place of the bytes from `begin` to `end`, which are within one line.
struct Edit {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

// False if the function's layout or parameters are too unusual to add to.
bool can_write(const Mend& mend);

// The mends are for one module, and `bytes` are its file's. The edits are in order. Nothing if the
// bytes are not those that were analysed, or their encoding cannot hold a name.
std::optional<std::vector<Edit>> edits_for(std::span<const Mend> mends, const std::string& bytes);

std::string edited(std::string_view bytes, std::span<const Edit> edits);

}  // namespace reprlint::fix
