#include "analyzer/flow/evidence/assumptions.h"

#include <algorithm>
#include <cctype>

#include "analyzer/fields/class_attributes.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::flow::assume {
namespace {

using catalog::Assumption;

Text first_name(Text path) { return path.substr(0, path.find('.')); }
Text last_name(Text path) { return path.substr(path.rfind('.') + 1); }

bool is_within(Text path, Text holder) {
  return holder.empty() || path == holder ||
         (path.starts_with(holder) && path[holder.size()] == '.');
}

}  // namespace

bool shape_is_short(const Machine& m, Text path) {
  return m.catalog().assumes(Assumption::kShapeIsShort, last_name(path));
}

bool token_is_short(const Machine& m, Text path) {
  return m.catalog().assumes(Assumption::kTokenIsShort, last_name(path));
}

bool items_are_declared(const Machine& m, Text path) {
  if (path.empty()) return false;
  if (is_one_of(path, m.notes.name_lists) || model::is_dunder(last_name(path))) return true;
  const model::Class& cls = *m.subject->cls;
  const Text name = first_name(path);
  const auto is_set_on_instances = [&](Text each) {
    const fields::Field& field = fields::field_of(cls, each);
    return field.has_first_value || !field.changed_by.empty();
  };
  if (const fields::Field& field = fields::field_of(cls, name); !field.copies.empty()) {
    const model::Definition* original = cls.find(field.copies);
    const bool is_computed =
        original != nullptr && original->kind == model::Definition::Kind::kFunction;
    return !field.grows && !is_computed && !is_set_on_instances(field.copies);
  }
  if (is_set_on_instances(name)) return false;
  return fields::is_supplied_to_class(cls, name) ||
         m.catalog().assumes(Assumption::kConstantIsDeclared, name);
}

bool limit_is_respected(const Machine& m, const Origin& data) {
  // A size that was computed somehow has no path, and may be that of anything in the object.
  return std::ranges::any_of(m.notes.limited, [&](const Origin& size) {
    if (size.relation == Origin::Relation::kDerived) return data.path.empty();
    return is_within(data.path, size.path) || is_within(size.path, data.path);
  });
}

bool loop_is_short(const Machine& m, const syntax::While& loop) {
  return std::ranges::any_of(loop.body, [&](const syntax::Stmt* statement) {
    if (const auto* step = statement->as<syntax::AugmentedAssign>()) {
      return step->op == ">>" || step->op == "//";
    }
    const auto* step = statement->as<syntax::Assign>();
    return step != nullptr && step->value != nullptr &&
           m.catalog().assumes(Assumption::kClimbIsShort, model::last_name(*step->value));
  });
}

bool polled_is_ready(const Machine& m) {
  return std::ranges::any_of(m.notes.tested, [&](const auto& test) {
    return test.second->believed().value_or(false) &&
           m.catalog().assumes(Assumption::kPolledIsReady, test.first);
  });
}

bool lock_is_soon_free(const Machine& m, const Unknown& lock) {
  constexpr int kNear = 2;  // the repr, or a helper that it calls
  const bool wraps_own_method =
      m.frame->enclosing != nullptr && m.frame->arguments[0] == Value(m.subject);
  return lock.trait == Trait::kSharedLock && m.frame->depth > kNear && !wraps_own_method;
}

bool reference_is_weak(const Machine& m, Text path) {
  return m.catalog().assumes(Assumption::kReferenceIsWeak, last_name(path));
}

bool marker_is_absent(Text name) { return name.starts_with('_') && !name.ends_with("__"); }

bool default_is_replaced(Text name, const Value& value) {
  const bool is_public = std::islower(static_cast<unsigned char>(name.front())) != 0;
  return is_public && (is_none(value) || exactly<Int>(value) || value == Value(Text()));
}

}  // namespace reprlint::flow::assume
