#include "analyzer/fields/declared_links.h"

#include <algorithm>

#include "analyzer/fields/survey.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using model::Class;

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
    add_link(links, {Link::Kind::kPartner, back->name, forth.holds, forth.is_collection,
                     back->is_collection});
  }
}

}  // namespace

void add_declared_links(const Class& cls, std::string_view name, Links& links) {
  const Field& field = field_of(cls, name);
  const model::Definition* member = cls.find(name);
  const bool is_described = member != nullptr && member->owner->source() != nullptr &&
                            described_type(*member->owner, member->value).is_known();
  if (field.classes.empty() && field.items.empty() && !is_described) return;
  for (const Declaration* forth : declarations_of(cls)) {
    if (forth->name == name) add_declared(cls, *forth, links);
  }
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
