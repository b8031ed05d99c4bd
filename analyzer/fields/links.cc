#include "analyzer/fields/links.h"

#include <algorithm>
#include <utility>

#include "analyzer/fields/inference.h"
#include "analyzer/fields/outside.h"
#include "analyzer/fields/survey.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using model::Class;
using Links = std::vector<Link>;

void add(Links& links, const Link& link) {
  if (std::ranges::count(links, link) == 0) links.push_back(link);
}

// Links that are declared in both directions.

// The class that `Descriptor(Other)` or `Descriptor("Other")` names.
Type described_type(const Class& cls, const syntax::Expr* value) {
  const auto* call = value != nullptr ? value->as<syntax::Call>() : nullptr;
  if (call == nullptr || call->arguments.empty()) return {};
  const auto* descriptor = model::as<Class>(model::resolve({cls.module()}, *call->callee));
  if (descriptor == nullptr || descriptor->call() || !descriptor->find("__get__")) return {};
  const syntax::Expr& target = *call->arguments.front().value;
  const auto* text = target.as<syntax::Literal>();
  Type type;
  type.note_made_by(text != nullptr && is_identifier(text->text)
                        ? cls.module()->global(text->text)
                        : model::resolve({cls.module()}, target));
  return type;
}

std::vector<Declaration> find_declarations(const Class& cls) {
  std::vector<Declaration> found;
  bool is_in_body = true;
  const auto declare = [&](std::string_view name, const Type& type) {
    for (const Type* part : {&type, type.item()}) {
      if (part == nullptr) continue;
      for (const Class* holds : part->classes)
        found.push_back({model::mangle(name, &cls), &cls, holds, part != &type, is_in_body});
    }
  };
  const auto annotated = [&](const syntax::Expr* annotation) {
    return annotation != nullptr ? declared_type(*cls.module(), &cls, *annotation) : Type();
  };
  for (const outline::Statement& statement : cls.source()->body.statements()) {
    if (statement.kind != outline::Statement::Kind::kOther) continue;
    const auto* assign = cls.module()->source()->parse(statement).as<syntax::Assign>();
    if (assign == nullptr) continue;
    declare(model::last_name(*assign->targets.front()), assign->annotation
                                                            ? annotated(assign->annotation)
                                                            : described_type(cls, assign->value));
  }
  const std::optional<Method> constructor = Method::of(cls.own("__init__"));
  if (!constructor) return found;
  is_in_body = false;
  for (const Write& write : constructor->writes(syntax::mentioning(constructor->self))) {
    if (write.form != Write::Form::kAssign || !constructor->is_self(write.holder)) continue;
    declare(write.name, annotated(write.annotation));
    for (const syntax::Parameter& parameter : constructor->def->function.parameters) {
      if (is_name(write.value, parameter.name))
        declare(write.name, annotated(parameter.annotation));
    }
  }
  return found;
}

std::vector<const Declaration*> declarations_of(const Class& cls) {
  std::vector<const Declaration*> all;
  for (const Class* base : cls.mro()) {
    if (base->source() == nullptr) continue;
    const auto find = [&] { return find_declarations(*base); };
    for (const Declaration& each : base->annex<Surveys>().declarations.get(find))
      all.push_back(&each);
  }
  return all;
}

// Objects that are each complete when they are made can form only a tree.
bool can_be_set_later(const Declaration& declaration) {
  const Field& field = field_of(*declaration.owner, declaration.name);
  return field.starts_empty || !field.is_given_value || !field.changed_by.empty();
}

bool leads_back(const Class& cls, const Declaration& forth, const Declaration& back) {
  // A field that holds some base of the class, such as any expression, says little.
  if (!cls.derives_from(*back.holds) || !back.holds->derives_from(*forth.owner)) return false;
  if (!can_be_set_later(forth) && !can_be_set_later(back)) return false;
  if (!cls.derives_from(*forth.holds) && !forth.holds->derives_from(*forth.owner)) return true;
  return back.name != forth.name &&
         cls.program().catalog().assumes(catalog::Assumption::kLinkLeadsBack, back.name);
}

void add_declared(const Class& cls, const Declaration& forth, Links& links) {
  for (const Declaration* back : declarations_of(*forth.holds)) {
    if (!leads_back(cls, forth, *back)) continue;
    add(links,
        {Link::Kind::kPartner, back->name, forth.holds, forth.is_collection, back->is_collection});
  }
}

// Links that a function makes between two of its variables.

// False if the class can have the field only from another class of its module.
bool may_bring_in(const Class& cls, std::string_view field) {
  const auto text = cls.module()->source()->peek(cls.source()->statement->span);
  return syntax::mentions(text.view(), model::unmangle(field, cls)) ||
         std::ranges::any_of(cls.mro(), [&](const Class* base) {
           return base->module() != cls.module() && field_of(*base, field).is_assigned;
         });
}

// The module's classes that bring in the field. A name that many use says nothing of which is
// meant.
std::vector<const Class*> find_assigners(const model::Module& module, std::string_view field) {
  constexpr std::size_t kMostAssigners = 2;
  std::vector<const Class*> classes;
  for (const outline::Class* other : module.source()->classes()) {
    const Class& cls = module.class_of(*other);
    const auto is_base = [&](const Class* found) { return cls.derives_from(*found); };
    if (!may_bring_in(cls, field) || !field_of(cls, field).is_assigned ||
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
void add_handed_over(const Method& function, std::string_view holder, const syntax::Expr* value,
                     bool is_in_collection, Links& links) {
  const auto* call = value != nullptr ? value->as<syntax::Call>() : nullptr;
  const auto* partner =
      call ? model::as<Class>(model::resolve({function.cls->module()}, *call->callee)) : nullptr;
  for (std::size_t i = 0; partner != nullptr && i < call->arguments.size(); ++i) {
    if (!is_name(call->arguments[i].value, holder)) continue;
    for (const Keeping& kept : where_kept(*partner, "__init__", i, call->arguments[i].keyword)) {
      add(links,
          {Link::Kind::kPartner, kept.field, partner, is_in_collection, kept.is_in_collection});
    }
  }
}

// Whether a kOwnMethod names a method depends on the class, and is left open.
Links made_by(const OutsideWrite& made) {
  const Method& function = made.function;
  const Write& forth = made.write;
  const auto* holder = forth.holder->as<syntax::Name>();
  if (holder == nullptr || forth.value == nullptr) return {};
  Links found;
  add_handed_over(function, holder->id, forth.value, forth.inserts(), found);
  if (const auto* member = forth.value->as<syntax::Attribute>();
      member && is_name(member->object, holder->id)) {
    add(found, {Link::Kind::kOwnMethod, member->name, nullptr, forth.inserts()});
  }
  if (const auto* held = forth.value->as<syntax::Name>()) {
    for (const Write& write : function.writes(syntax::mentioning(holder->id))) {
      if (write.is_local && write.name == held->id) {
        add_handed_over(function, holder->id, write.value, forth.inserts(), found);
      }
      if (write.form == Write::Form::kArgument || !is_name(write.holder, held->id) ||
          !is_name(write.value, holder->id))
        continue;
      for (const Class* partner : classes_with(function, *held, write.name)) {
        add(found, {Link::Kind::kPartner, write.name, partner, forth.inserts(), write.inserts()});
      }
    }
  }
  return found;
}

std::vector<OutsideLinks> find_outside_links(const model::Module& module, std::string_view name) {
  std::vector<OutsideLinks> found;
  for (const OutsideWrite& made : outside_writes(module, name)) {
    Links links = made_by(made);
    if (links.empty()) continue;
    found.push_back({classes_with(made.function, *made.write.holder, name), std::move(links)});
  }
  return found;
}

void add_made_outside(const Class& cls, const model::Module& module, std::string_view name,
                      Links& links) {
  const auto find = [&] { return find_outside_links(module, name); };
  const auto is_base = [&](const Class* other) { return cls.derives_from(*other); };
  for (const OutsideLinks& made : module.annex<ModuleSurveys>().links.get(name, find)) {
    if (std::ranges::none_of(made.holders, is_base)) continue;
    for (const Link& link : made.links) {
      if (link.kind != Link::Kind::kOwnMethod || has_plain_method(cls, link.name)) add(links, link);
    }
  }
}

// `self.register("key", self.method)` in a constructor, where `register` keeps it in the field.
void add_registered(const Class& cls, const Class& base, std::string_view name, Links& links) {
  const std::vector<const outline::Statement*>& keepers = field_of(cls, name).changed_by;
  const std::optional<Method> constructor =
      keepers.empty() ? std::nullopt : Method::of(base.own("__init__"));
  if (!constructor) return;
  const auto mentions_keeper = [&](std::string_view source) {
    return std::ranges::any_of(
        keepers, [&](const auto* each) { return syntax::mentions(source, each->name); });
  };
  for (const Write& write : constructor->writes(mentions_keeper)) {
    if (write.form != Write::Form::kArgument || !constructor->is_self(write.holder)) continue;
    const bool is_self = constructor->is_self(write.value);
    if (!is_self && !constructor->is_own_method(write.value)) continue;
    for (const Keeping& kept : where_kept(cls, write.name, write.position, write.keyword)) {
      if (kept.field != name) continue;
      add(links, {is_self ? Link::Kind::kSelf : Link::Kind::kOwnMethod,
                  is_self ? "" : model::last_name(*write.value), nullptr, kept.is_in_collection});
    }
  }
}

Links find_links(const Class& cls, std::string_view name) {
  const Field& field = field_of(cls, name);
  Links links = field.links;
  const bool is_plain =
      field.trait == catalog::Trait::kText || field.trait == catalog::Trait::kNumber;
  if (is_plain && !field.is_known()) return links;
  const model::Module* searched = nullptr;
  for (const Class* base : cls.mro()) {
    if (base->source() == nullptr || (base != &cls && !field_of(*base, name).is_assigned)) continue;
    add_registered(cls, *base, name, links);
    if (std::exchange(searched, base->module()) == base->module()) continue;
    add_made_outside(cls, *base->module(), name, links);
  }
  const model::Definition* member = cls.find(name);
  const bool is_described = member != nullptr && member->owner->source() != nullptr &&
                            described_type(*member->owner, member->value).is_known();
  if (field.classes.empty() && field.items.empty() && !is_described) return links;
  for (const Declaration* forth : declarations_of(cls)) {
    if (forth->name == name) add_declared(cls, *forth, links);
  }
  return links;
}

}  // namespace

const std::vector<Link>& links_of(const Class& cls, std::string_view name) {
  return cls.annex<Surveys>().links.get(name, [&] { return find_links(cls, name); });
}

const std::vector<std::string>& linked_fields(const Class& cls) {
  return cls.annex<Surveys>().linked.get([&] {
    std::vector<std::string> names = declared_links(cls);
    for (const Class* base : cls.mro()) {
      if (base->source() == nullptr) continue;
      const auto find = [&] { return assigned_fields(*base); };
      for (const std::string& name : base->annex<Surveys>().assigned.get(find)) {
        if (!is_one_of(name, names) && !links_of(cls, name).empty()) names.push_back(name);
      }
    }
    return names;
  });
}

const std::vector<std::string>& declared_links(const Class& cls) {
  return cls.annex<Surveys>().declared_links.get([&] {
    std::vector<std::string> names;
    for (const Declaration* forth : declarations_of(cls)) {
      Links links;
      if (forth->is_in_body) add_declared(cls, *forth, links);
      if (!links.empty() && !is_one_of(forth->name, names)) names.push_back(forth->name);
    }
    return names;
  });
}

}  // namespace reprlint::fields
