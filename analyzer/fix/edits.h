// Turns patches into changes to a file's bytes, in the file's own style.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fix/patch.h"
#include "analyzer/report/report.h"
#include "analyzer/workspace/source_text.h"

namespace reprlint::fix {

// Puts `text` in the place of the bytes from `begin` to `end`, which are within one line.
struct Edit {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

// False if the function's layout or parameters are too unusual to add to.
bool can_write(const Patch& patch);

// The same changes twice over, each in order.
struct Edits {
  std::vector<Edit> of_bytes;
  std::vector<report::Replacement> of_text;  // for those who hold the file's text
};

// Whether the module was analysed with this text.
bool has_text(const model::Module& module, const workspace::SourceText& source);

// The patches are for one module. `source` holds its text, decoded from `bytes`. Nothing if their
// encoding cannot hold a name.
std::optional<Edits> edits_for(std::span<const Patch> patches, const std::string& bytes,
                               const workspace::SourceText& source);

// "Refuse `_target` in `__getattr__`".
std::string title_of(std::span<const Patch> patches);

std::string edited(std::string_view bytes, std::span<const Edit> edits);

}  // namespace reprlint::fix
