#include "analyzer/fields/inference.h"

#include <string>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::fields {
namespace {

using model::Class;
using model::Definition;

// Enough for `self.client.photos()`, where the constructor is given an annotated client.
constexpr int kMaxHops = 4;

Type infer(const Method& method, const syntax::Expr& expr, int hops);

void add_annotation(const Method& method, const syntax::Expr* annotation, Type& type) {
  if (annotation == nullptr) return;
  const Class* owner = method.is_in_class ? method.cls : nullptr;
  type.merge(declared_type(*method.cls->module(), owner, *annotation));
}

void add_writes(const Method& method, const std::vector<Write>& writes, int hops, Type& type) {
  for (const Write& write : writes) {
    add_annotation(method, write.annotation, type);
    if (write.value == nullptr) continue;
    if (write.form == Write::Form::kAssign) type.merge(infer(method, *write.value, hops));
    if (write.form != Write::Form::kElement) continue;
    for (const Type& item : infer(method, *write.value, hops).items) type.merge(item);
  }
}

Type of_variable(const Method& method, std::string_view name, int hops) {
  if (name == method.self && !method.makes_instances) return {.classes = {method.cls}};
  Type type;
  for (const syntax::Parameter& parameter : method.def->function.parameters) {
    if (parameter.name == name) add_annotation(method, parameter.annotation, type);
  }
  add_writes(method, method.writes_to_variable(name), hops, type);
  return type;
}

// Its annotation, or else the classes that its `return` statements call.
Type result_of(const Definition& function) {
  Type type;
  const model::Module& module = *function.site.module;
  if (function.call != nullptr) {
    type.note_made_by(&function);
    return type;
  }
  const auto* def = module.source()->parse(*function.statement).as<syntax::FunctionDef>();
  if (def == nullptr || def->function.is_async) return type;
  if (def->function.returns != nullptr)
    return declared_type(module, function.owner, *def->function.returns);
  syntax::for_each_statement(
      def->function.body, syntax::mentioning("return"), [&](const syntax::Stmt& each) {
        const auto* result = each.as<syntax::Return>();
        const auto* call =
            result != nullptr && result->value ? result->value->as<syntax::Call>() : nullptr;
        if (call == nullptr) return;
        const bool makes_own = function.owner != nullptr && !def->function.parameters.empty() &&
                               is_name(call->callee, def->function.parameters.front().name);
        const model::Symbol callee =
            makes_own ? function.owner : model::resolve({&module}, *call->callee);
        const auto* cls = model::as<Class>(callee);
        if (cls == nullptr || cls->source() != nullptr) type.note_made_by(callee);
      });
  return type;
}

// What the catalog says of a member of a library's type.
void add_library_member(const Method& method, const Type& holder, std::string_view name,
                        Type& type) {
  if (holder.library_type.empty()) return;
  const model::Symbol member =
      method.cls->program().external(std::string(holder.library_type) + "." + std::string(name));
  if (model::call_entry(member) != nullptr) type.note_made_by(member);
}

// A property's result, or what the constructor assigns.
Type of_attribute(const Method& method, const syntax::Attribute& attribute, int hops) {
  const Type holder = infer(method, *attribute.object, hops);
  Type type;
  add_library_member(method, holder, attribute.name, type);
  for (const Class* cls : holder.classes) {
    const Definition* member = cls->find(attribute.name);
    if (const auto getter = Method::of(member)) {
      if (getter->is_decorated_with("property")) type.merge(result_of(*member));
    } else if (const auto constructor = Method::of(cls->find("__init__"))) {
      add_writes(*constructor, constructor->writes_to_attribute(attribute.name), hops, type);
    }
  }
  return type;
}

Type of_call(const Method& method, const syntax::Call& call, int hops) {
  Type type;
  const model::Symbol callee = model::resolve({method.cls->module()}, *call.callee);
  const auto* function = model::as<Definition>(callee);
  if (function != nullptr && function->kind == Definition::Kind::kFunction)
    return result_of(*function);
  const auto* attribute = call.callee->as<syntax::Attribute>();
  const catalog::Call* entry = model::call_entry(callee);
  if (entry != nullptr && entry->role == catalog::Role::kCopy && !call.arguments.empty()) {
    return infer(method, *call.arguments.front().value, hops);
  }
  type.note_made_by(callee);
  if (type.is_known() || type.trait != catalog::Trait::kNone) return type;

  const Type receiver =
      infer(method, attribute != nullptr ? *attribute->object : *call.callee, hops);
  const std::string_view name = attribute != nullptr ? attribute->name : "__call__";
  add_library_member(method, receiver, name, type);
  for (const Class* cls : receiver.classes) {
    const Definition* member = cls->find(name);
    if (member != nullptr && member->kind == Definition::Kind::kFunction)
      type.merge(result_of(*member));
  }
  return type;
}

Type infer(const Method& method, const syntax::Expr& expr, int hops) {
  Type type;
  if (hops-- == 0) return type;
  if (const auto* name = expr.as<syntax::Name>()) {
    type = of_variable(method, name->id, hops);
    const auto* global = type.is_known()
                             ? nullptr
                             : model::as<Definition>(model::resolve({method.cls->module()}, expr));
    const auto* made =
        global != nullptr && global->value ? global->value->as<syntax::Call>() : nullptr;
    if (made != nullptr) type.note_made_by(model::resolve(global->site, *made->callee));
  } else if (const auto* call = expr.as<syntax::Call>()) {
    type = of_call(method, *call, hops);
  } else if (const auto* attribute = expr.as<syntax::Attribute>()) {
    type = of_attribute(method, *attribute, hops);
  } else if (const auto* item = expr.as<syntax::Subscript>();
             item && !item->index->as<syntax::Slice>()) {
    for (const Type& each : infer(method, *item->object, hops).items) type.merge(each);
  } else if (const auto* either = expr.as<syntax::Logical>()) {
    type = infer(method, *either->left, hops);
    type.merge(infer(method, *either->right, hops));
  }
  return type;
}

}  // namespace

Type infer_type(const Method& method, const syntax::Expr& expr) {
  return infer(method, expr, kMaxHops);
}

}  // namespace reprlint::fields
