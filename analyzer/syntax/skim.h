// The skimmer: finds where a module's statements are, without parsing them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analyzer/syntax/problem.h"
#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// A statement, or one clause of a compound statement.
struct Piece {
  enum class Kind : std::uint8_t { kSimple, kFunction, kClass, kClause };
  static constexpr std::uint32_t kModule = UINT32_MAX;

  Kind kind;
  bool has_walrus = false;
  std::uint32_t parent = kModule;  // the index of the piece that holds it
  Span span;                       // with decorators and body
  Span header;                     // from the keyword through the colon; not for kSimple
  Span name;                       // of a function or class; the keyword of a clause
  Offset targets_end = 0;          // kSimple: no assignment's `=` comes later; 0 if it has none
};

struct Skimmed {
  // In source order. Left out are statements that begin with a string and assign nothing, and all
  // that a function holds directly but its functions and classes.
  std::vector<Piece> pieces;

  // The first. Skimming goes on after it, and loses only the lines at fault.
  std::optional<Problem> problem;
};

enum class Care : std::uint8_t {
  kReadsEveryLine,
  kSkipsBodies,  // of most functions with no class in them, along with their pieces and problems
};

// `text` ends its lines with "\n".
Skimmed skim(std::string_view text, Care care = Care::kReadsEveryLine);

}  // namespace reprlint::syntax
