// Arranges the skimmer's pieces into scopes, classes and branches. Private to this stage.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "analyzer/outline/module.h"
#include "analyzer/syntax/skim.h"

namespace reprlint::outline {

// Its members point into one another, so it may be moved but not copied.
struct Structure {
  Structure() = default;
  Structure(Structure&&) = default;
  Structure& operator=(Structure&&) = default;

  std::vector<Statement> statements;        // scope by scope, then classes directly in functions
  std::vector<syntax::Offset> header_ends;  // for each statement; 0 for a simple one
  std::vector<Mention> mentions;
  std::vector<Branch> branches;
  std::vector<Class> classes;
  std::vector<const Class*> class_pointers;
  Scope scope;
};

// Statements' names point into `text`.
Structure build_structure(std::string_view text, std::span<const syntax::Piece> pieces);

}  // namespace reprlint::outline
