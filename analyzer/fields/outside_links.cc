#include "analyzer/fields/outside_links.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analyzer/fields/inference.h"
#include "analyzer/fields/outside.h"
#include "analyzer/fields/survey.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/names.h"

namespace reprlint::fields {
namespace {

using model::Class;

// False if the class can have the field only from another class of its module.
bool may_introduce(const Class& cls, std::string_view field) {
  const auto text = cls.module()->source()->peek(cls.source()->statement->span);
  return syntax::mentions(text.view(), model::unmangle(field, cls)) ||
         std::ranges::any_of(cls.mro(), [&](const Class* base) {
           return base->module() != cls.module() && field_of(*base, field).is_assigned;
         });
}

// The module's classes that introduce the field. A name that many use says nothing of which is
// meant.
std::vector<const Class*> find_assigners(const model::Module& module, std::string_view field) {
  constexpr std::size_t kMostAssigners = 2;
  std::vector<const Class*> classes;
  for (const outline::Class* other : module.source()->classes()) {
    const Class& cls = module.class_of(*other);
    const auto is_base = [&](const Class* found) { return cls.derives_from(*found); };
    if (!may_introduce(cls, field) || !field_of(cls, field).is_assigned ||
        std::ranges::any_of(classes, is_base))
      continue;
    if (classes.size() == kMostAssigners) return {};
    classes.push_back(&cls);
  }
  return classes;
}

// The classes that a variable may be, if it has this field.
std::vector<const Class*> classes_with(const Method& function, const syntax::Expr& variable,
                                       std::string_view field) {
  std::vector<const Class*> classes = infer_type(function, variable).classes;
  if (!classes.empty()) return classes;
  const model::Module& module = *function.cls->module();
  const auto find = [&] { return find_assigners(module, field); };
  return module.annex<ModuleSurveys>().assigners.get(field, find);
}

// `holder.field = Partner(holder)`.
void add_if_partner_keeps(const Method& function, std::string_view holder,
                          const syntax::Expr* value, bool is_in_collection, Links& links) {
  const auto* call = value != nullptr ? value->as<syntax::Call>() : nullptr;
  const auto* partner =
      call ? model::as<Class>(model::resolve({function.cls->module()}, *call->callee)) : nullptr;
  for (std::size_t i = 0; partner != nullptr && i < call->arguments.size(); ++i) {
    if (!is_name(call->arguments[i].value, holder)) continue;
    for (const KeptIn& kept : where_kept(*partner, "__init__", i, call->arguments[i].keyword)) {
      add_link(links, {Link::Kind::kPartner, kept.field, partner, is_in_collection,
                       kept.is_in_collection});
    }
  }
}

// Whether the two lie in different arms of one `if`, so that a call runs at most one of them.
bool exclude_each_other(const Method& function, const syntax::Expr& one,
                        const syntax::Expr& other) {
  const auto holds = [](syntax::Block arm, const syntax::Expr& expr) {
    return !arm.empty() && arm.front()->span.begin <= expr.span.begin &&
           expr.span.end <= arm.back()->span.end;
  };
  bool are_apart = false;
  const auto look = [&](const syntax::Stmt& statement) {
    const auto* choice = statement.as<syntax::If>();
    if (choice == nullptr) return;
    std::vector<syntax::Block> arms = {choice->otherwise};
    for (const syntax::If::Clause& clause : choice->clauses) arms.push_back(clause.body);
    const auto arm_of = [&](const syntax::Expr& expr) {
      return std::ranges::find_if(arms, [&](syntax::Block arm) { return holds(arm, expr); });
    };
    are_apart |=
        arm_of(one) != arms.end() && arm_of(other) != arms.end() && arm_of(one) != arm_of(other);
  };
  syntax::for_each_statement(function.def->function.body, syntax::mentioning("if"), look);
  return are_apart;
}

// Whether a kOwnMethod names a method depends on the class, and is left open.
Links links_made_by(const OutsideWrite& made) {
  const Method& function = made.function;
  const Write& forth = made.write;
  const auto* holder = forth.holder->as<syntax::Name>();
  if (holder == nullptr || forth.value == nullptr) return {};
  Links found;
  add_if_partner_keeps(function, holder->id, forth.value, forth.inserts(), found);
  if (const auto* member = forth.value->as<syntax::Attribute>();
      member && is_name(member->object, holder->id)) {
    add_link(found, {Link::Kind::kOwnMethod, member->name, nullptr, forth.inserts()});
  }
  if (const auto* held = forth.value->as<syntax::Name>()) {
    for (const Write& write : function.writes(syntax::mentioning(holder->id))) {
      if (write.is_local && write.name == held->id) {
        add_if_partner_keeps(function, holder->id, write.value, forth.inserts(), found);
      }
      if (write.form == Write::Form::kArgument || !is_name(write.holder, held->id) ||
          !is_name(write.value, holder->id) ||
          exclude_each_other(function, *forth.value, *write.value))
        continue;
      for (const Class* partner : classes_with(function, *held, write.name)) {
        add_link(found,
                 {Link::Kind::kPartner, write.name, partner, forth.inserts(), write.inserts()});
      }
    }
  }
  return found;
}

std::vector<OutsideLinks> find_outside_links(const model::Module& module, std::string_view name) {
  std::vector<OutsideLinks> found;
  for (const OutsideWrite& made : outside_writes(module, name)) {
    Links links = links_made_by(made);
    if (links.empty()) continue;
    found.push_back({classes_with(made.function, *made.write.holder, name), std::move(links)});
  }
  return found;
}

}  // namespace

void add_outside_links(const Class& cls, const model::Module& module, std::string_view name,
                       Links& links) {
  const auto find = [&] { return find_outside_links(module, name); };
  const auto is_base = [&](const Class* other) { return cls.derives_from(*other); };
  for (const OutsideLinks& made : module.annex<ModuleSurveys>().links.get(name, find)) {
    if (std::ranges::none_of(made.holders, is_base)) continue;
    for (const Link& link : made.links) {
      if (link.kind != Link::Kind::kOwnMethod || has_plain_method(cls, link.name))
        add_link(links, link);
    }
  }
}

}  // namespace reprlint::fields
