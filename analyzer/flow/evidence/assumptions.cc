#include "analyzer/flow/evidence/assumptions.h"

#include <algorithm>
#include <cctype>

#include "analyzer/model/names.h"

namespace reprlint::flow::assume {

bool loop_is_short(const Machine& m, const syntax::While& loop) {
  return std::ranges::any_of(loop.body, [&](const syntax::Stmt* statement) {
    if (const auto* step = statement->as<syntax::AugmentedAssign>()) {
      return step->op == ">>" || step->op == "//";
    }
    const auto* step = statement->as<syntax::Assign>();
    return step != nullptr && step->value != nullptr &&
           m.catalog().assumes(catalog::Assumption::kClimbIsShort, model::last_name(*step->value));
  });
}

bool marker_is_absent(Text name) { return name.starts_with('_') && !name.ends_with("__"); }

bool default_is_replaced(Text name, const Value& value) {
  const bool is_public = std::islower(static_cast<unsigned char>(name.front())) != 0;
  return is_public && (is_none(value) || exactly<Int>(value) || value == Value(Text()));
}

}  // namespace reprlint::flow::assume
