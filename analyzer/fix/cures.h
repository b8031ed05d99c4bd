// What would stop a hazard that a walk found.
#pragma once

#include <optional>

#include "analyzer/fix/patch.h"
#include "analyzer/flow/examine.h"

namespace reprlint::fix {

// A class, or a module that has a `__getattr__`.
struct Subject {
  const model::Module* module;
  const model::Class* cls;  // may be null
};

// For a recursion, without changing what a healthy object does.
//
// The facts are those of `edited`, which is `original` with the patches made so far. The result is
// for a function of the original. One cure may uncover the need for another.
std::optional<Patch> find_cure(const flow::Facts& facts, const Subject& edited,
                               const Subject& original);

// For an unbounded repr. Nothing unless each visit is bounded by a length that one repr can ask
// for.
std::optional<Patch> find_cuts(const flow::Facts& facts, const model::Class& cls);

}  // namespace reprlint::fix
