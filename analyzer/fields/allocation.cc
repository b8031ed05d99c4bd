#include "analyzer/fields/allocation.h"

#include "analyzer/fields/method.h"
#include "analyzer/model/class.h"
#include "analyzer/model/module.h"
#include "analyzer/model/names.h"
#include "analyzer/syntax/visit.h"

namespace reprlint::fields {
namespace {

// Whether it is `object.__new__(...)`, which passes over the bases.
bool allocates_directly(const model::Class& cls, const syntax::Expr& value) {
  const auto* call = value.as<syntax::Call>();
  const auto* method = call != nullptr ? call->callee->as<syntax::Attribute>() : nullptr;
  return method != nullptr && method->name == "__new__" &&
         model::original_name({cls.module()}, *method->object) == "object";
}

// The variable that the function ends by returning, or "".
std::string_view result_of(const syntax::Function& function) {
  const auto* last = function.body.empty() ? nullptr : function.body.back()->as<syntax::Return>();
  const auto* name = last != nullptr && last->value ? last->value->as<syntax::Name>() : nullptr;
  return name != nullptr ? name->id : "";
}

// Returns whether a base's `__new__` is taken to run too. Once the instance is used, other code may
// see it, and what is assigned later does not count.
bool add_fields(const model::Class& cls, const syntax::Function& allocator,
                std::vector<std::string>& fields) {
  const std::string_view instance = result_of(allocator);
  bool is_made = false;
  bool calls_base = true;
  bool is_used = false;
  const auto note_use = [&](const syntax::Expr& expr) { is_used |= is_name(&expr, instance); };
  for (syntax::Block rest = allocator.body; !rest.empty(); rest = rest.subspan(1)) {
    const auto* assign = rest.front()->as<syntax::Assign>();
    const bool assigns = assign != nullptr && assign->value != nullptr;
    if (is_made && assigns) syntax::for_each_expression(*assign->value, note_use);
    if (is_made && !assigns) {
      syntax::for_each_expression(rest.first(1), syntax::mentioning(instance), note_use);
    }
    if (is_used) break;
    if (!assigns) continue;
    calls_base &= !allocates_directly(cls, *assign->value);
    for (const syntax::Expr* target : assign->targets) {
      is_made |= is_name(target, instance);
      const auto* field = target->as<syntax::Attribute>();
      if (field != nullptr && is_name(field->object, instance)) {
        fields.push_back(model::mangle(field->name, &cls));
      }
    }
  }
  return calls_base;
}

}  // namespace

std::vector<std::string> fields_set_by_new(const model::Class& cls) {
  std::vector<std::string> fields;
  for (const model::Definition* allocator = cls.find("__new__");
       allocator != nullptr && allocator->kind == model::Definition::Kind::kFunction;
       allocator = cls.find("__new__", *allocator->owner)) {
    const auto* def =
        allocator->site.module->source()->parse(*allocator->statement).as<syntax::FunctionDef>();
    if (def == nullptr || !add_fields(*allocator->owner, def->function, fields)) break;
  }
  return fields;
}

}  // namespace reprlint::fields
