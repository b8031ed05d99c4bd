#include "analyzer/fields/class_attributes.h"

#include <algorithm>
#include <vector>

#include "analyzer/fields/outside.h"
#include "analyzer/fields/survey.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/module.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using model::Class;

// The methods of a metaclass that run as a class is made.
std::vector<Method> class_makers(const Class& metaclass) {
  std::vector<Method> makers;
  for (const Class* base : metaclass.mro()) {
    for (const std::string_view name : {"__prepare__", "__new__", "__init__"}) {
      if (auto method = Method::of(base->own(name))) makers.push_back(*method);
    }
  }
  return makers;
}

bool is_text(const syntax::Expr* expr, std::string_view text) {
  const auto* literal = expr != nullptr ? expr->as<syntax::Literal>() : nullptr;
  return literal != nullptr && literal->text == text;
}

// `namespace["name"] = ...`, or the like: any dict is taken to become the class's body.
bool stores_key(const Method& maker, std::string_view name) {
  bool stores = false;
  const syntax::Block body = maker.def->function.body;
  syntax::for_each_statement(body, syntax::mentioning(name), [&](const syntax::Stmt& statement) {
    const auto* assign = statement.as<syntax::Assign>();
    for (const syntax::Expr* target : assign != nullptr ? assign->targets : syntax::Exprs()) {
      stores |=
          target->as<syntax::Subscript>() && is_text(target->as<syntax::Subscript>()->index, name);
    }
  });
  syntax::for_each_expression(body, syntax::mentioning(name), [&](const syntax::Expr& expr) {
    if (const auto* dict = expr.as<syntax::Dict>()) {
      stores |= std::ranges::any_of(dict->items,
                                    [&](const auto& item) { return is_text(item.key, name); });
    } else if (const auto* call = expr.as<syntax::Call>(); call && !call->arguments.empty()) {
      const std::string_view callee = model::original_name({maker.cls->module()}, *call->callee);
      stores |= callee == "setdefault" && is_text(call->arguments.front().value, name);
      stores |= (callee == "update" || callee == "dict") && model::keyword(call->arguments, name);
    }
  });
  return stores;
}

bool supplies(const Class& metaclass, std::string_view name) {
  return metaclass.annex<Surveys>().supplies.get(name, [&] {
    return field_of(metaclass, name).is_assigned ||
           std::ranges::any_of(class_makers(metaclass),
                               [&](const Method& maker) { return stores_key(maker, name); });
  });
}

Reassigned find_reassigned(const model::Module& module, std::string_view name) {
  Reassigned found;
  for (const auto& [function, write] : outside_writes(module, name)) {
    if (const auto* named = model::as<Class>(model::resolve({&module}, *write.holder)))
      found.classes.insert(named);
    const auto* call = write.holder->as<syntax::Call>();
    const bool is_own_class = call ? function.is_builtin(*call->callee, "type")
                                   : model::last_name(*write.holder) == "__class__";
    if (!is_own_class) continue;
    found.is_on_any |= !function.is_in_class;
    found.classes.insert(function.cls->mro().begin(), function.cls->mro().end());
  }
  return found;
}

}  // namespace

bool is_supplied_to_class(const Class& cls, std::string_view name) {
  if (field_of(cls, name).is_set_on_class) return true;
  if (const Class* metaclass = cls.metaclass(); metaclass && supplies(*metaclass, name))
    return true;
  const model::Definition* member = cls.find(name);
  if (member == nullptr || member->kind != model::Definition::Kind::kVariable) return false;
  const auto& writes = outside_writes(*member->owner->module(), name);
  return std::ranges::any_of(writes, [](const OutsideWrite& each) {
    return each.function.def->function.name == "__set_name__";
  });
}

bool is_reassigned(const Class& cls, std::string_view name) {
  if (field_of(cls, name).is_set_on_class) return true;
  const auto find = [&] { return find_reassigned(*cls.module(), name); };
  const Reassigned& found = cls.module()->annex<ModuleSurveys>().reassigned.get(name, find);
  return found.is_on_any || found.classes.contains(&cls);
}

bool wraps_members(const Class& metaclass) {
  return metaclass.annex<Surveys>().wraps_members.get([&] {
    constexpr std::string_view kTests[] = {"callable", "FunctionType", "function", "isfunction",
                                           "isroutine"};
    bool tests = false;
    for (const Method& maker : class_makers(metaclass)) {
      const auto look = [&](const syntax::Expr& expr) {
        tests |= is_one_of(model::original_name({maker.cls->module()}, expr), kTests);
      };
      syntax::for_each_expression(
          maker.def->function.body, [](std::string_view) { return true; }, look);
    }
    return tests;
  });
}

}  // namespace reprlint::fields
