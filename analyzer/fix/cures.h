// What would stop a hazard that a walk found.
#pragma once

#include <functional>
#include <optional>
#include <vector>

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
// for, and the items are not collections themselves.
std::optional<Patch> find_cuts(const flow::Facts& facts, const model::Class& cls);

// For a lookup that raises the wrong error: one for each place that it leaves the last
// `__getattr__` that may be edited. None unless each such place can be mended.
std::vector<Patch> find_conversions(const Subject& subject,
                                    const std::function<bool(const model::Module&)>& may_edit);

// For a generated repr: one for each credential that it shows.
std::vector<Patch> find_hidings(const model::Class& cls);

}  // namespace reprlint::fix
