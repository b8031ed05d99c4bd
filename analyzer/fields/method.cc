#include "analyzer/fields/method.h"

#include <algorithm>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::fields {
namespace {

// The parameter that an argument goes to, or "".
std::string_view parameter_for(const syntax::Function& function, std::size_t position,
                               std::string_view keyword) {
  if (!keyword.empty()) return keyword;
  const auto parameters = function.parameters;
  const bool fits = position + 1 < parameters.size() &&
                    parameters[position + 1].form == syntax::Parameter::Form::kPositional;
  return fits ? parameters[position + 1].name : "";
}

std::vector<Write> writes_to(const Method& method, Place place) {
  std::vector<Write> found = method.writes([&](std::string_view source) {
    return may_write(source, place, method.cls->program().catalog());
  });
  std::erase_if(found, [&](const Write& write) {
    return write.name != place.name || write.is_local != place.is_local ||
           write.form == Write::Form::kArgument;
  });
  return found;
}

}  // namespace

std::optional<Method> Method::of(const model::Class& cls, const outline::Statement& statement) {
  const auto* def = cls.module()->source()->parse(statement).as<syntax::FunctionDef>();
  if (def == nullptr) return std::nullopt;
  const syntax::Function& function = def->function;
  Method method{&cls, &statement, def};
  if (!function.parameters.empty()) method.self = function.parameters.front().name;
  method.makes_instances = function.name == "__new__" || function.name == "__init_subclass__" ||
                           method.is_decorated_with("classmethod") ||
                           method.is_decorated_with("staticmethod");
  return method;
}

std::optional<Method> Method::of(const model::Definition* member) {
  if (member == nullptr || member->kind != model::Definition::Kind::kFunction) return std::nullopt;
  return of(*member->owner, *member->statement);
}

std::optional<Method> Method::in_module(const model::Module& module, const outline::Class* owner,
                                        const outline::Statement& statement) {
  const outline::Class& nearest = owner != nullptr ? *owner : *module.source()->classes().front();
  std::optional<Method> function = of(module.class_of(nearest), statement);
  if (function && owner == nullptr) {
    function->is_in_class = false;
    function->self = "";
  }
  return function;
}

bool Method::is_constructor() const {
  const std::string_view name = def->function.name;
  if (makes_instances || name == "__init__" || name == "__setstate__" ||
      name.ends_with("post_init__")) {
    return true;
  }
  const auto calls_it = [&](std::string_view constructor) {
    const std::optional<Method> caller = of(cls->own(constructor));
    return caller && caller->calls(name, /*on_self=*/false);
  };
  return name.starts_with('_') && (calls_it("__init__") || calls_it("__new__"));
}

bool Method::is_decorated_with(std::string_view name) const {
  return std::ranges::any_of(def->decorators, [&](const syntax::Expr* decorator) {
    return model::original_name({cls->module()}, *decorator).ends_with(name);
  });
}

bool Method::is_builtin(const syntax::Expr& expr, std::string_view name) const {
  return model::resolve({cls->module()}, expr) == cls->program().builtin(name);
}

bool Method::is_self(const syntax::Expr* expr) const {
  return !makes_instances && is_name(expr, self);
}

bool Method::is_own_method(const syntax::Expr* expr) const {
  const auto* attribute = expr != nullptr ? expr->as<syntax::Attribute>() : nullptr;
  return attribute != nullptr && is_self(attribute->object) &&
         has_plain_method(*cls, attribute->name);
}

bool Method::is_instance(const syntax::Expr* holder) const {
  if (holder == nullptr) return true;
  return holder->as<syntax::Name>() != nullptr && is_name(holder, self) != makes_instances;
}

bool Method::calls(std::string_view name, bool on_self) const {
  bool is_called = false;
  syntax::for_each_expression(
      def->function.body, syntax::mentioning(name), [&](const syntax::Expr& expr) {
        const auto* call = expr.as<syntax::Call>();
        const auto* method = call != nullptr ? call->callee->as<syntax::Attribute>() : nullptr;
        is_called |=
            method != nullptr && method->name == name && (!on_self || is_self(method->object));
      });
  return is_called;
}

std::vector<Write> Method::writes(const syntax::MayMatter& may_matter) const {
  return writes_in(def->function, may_matter, *cls->module());
}

std::vector<Write> Method::writes_to_attribute(std::string_view name) const {
  return writes_to(*this, {name});
}

std::vector<Write> Method::writes_to_variable(std::string_view name) const {
  return writes_to(*this, {name, /*is_local=*/true});
}

bool has_plain_method(const model::Class& cls, std::string_view name) {
  const std::optional<Method> method = Method::of(cls.find(name));
  return method && method->def->decorators.empty();
}

bool is_name(const syntax::Expr* expr, std::string_view id) {
  const auto* name = expr != nullptr ? expr->as<syntax::Name>() : nullptr;
  return name != nullptr && name->id == id;
}

std::vector<KeptIn> where_kept(const model::Class& cls, std::string_view name, std::size_t position,
                               std::string_view keyword) {
  std::vector<KeptIn> places;
  for (const model::Class* base : cls.mro()) {
    const std::optional<Method> method = Method::of(base->own(name));
    if (!method) continue;
    const std::string_view parameter = parameter_for(method->def->function, position, keyword);
    bool passes_to_base = false;
    const auto may_matter = [&](std::string_view source) {
      return syntax::mentions(source, parameter) || syntax::mentions(source, name);
    };
    for (const Write& write : method->writes(may_matter)) {
      if (write.form == Write::Form::kArgument) {
        // A base is given it in this method's own way, or in the caller's through `*args`.
        if (write.name != name) continue;
        passes_to_base |= write.is_starred || is_name(write.value, parameter);
        if (!is_name(write.value, parameter) || write.is_starred) continue;
        const bool names_base = write.holder->as<syntax::Call>() == nullptr;
        position = write.position - (names_base && write.position > 0 ? 1 : 0);
        keyword = write.keyword;
      } else if (!write.is_local && method->is_instance(write.holder) &&
                 is_name(write.value, parameter)) {
        places.push_back({write.name, write.inserts()});
      }
    }
    if (!passes_to_base) break;
  }
  return places;
}

}  // namespace reprlint::fields
