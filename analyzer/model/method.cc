#include "analyzer/model/method.h"

#include <algorithm>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/model/uses.h"

namespace reprlint::model {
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

}  // namespace

std::optional<Method> Method::of(const Class& cls, const outline::Statement& statement) {
  const auto* def = cls.module()->source()->parse(statement).as<syntax::FunctionDef>();
  if (def == nullptr) return std::nullopt;
  const syntax::Function& function = def->function;
  Method method{&cls, &statement, def};
  if (!function.parameters.empty()) method.self = function.parameters.front().name;
  method.makes_instances = function.name == "__new__" || function.name == "__init_subclass__" ||
                           method.is_decorated_with("classmethod") ||
                           method.is_decorated_with("staticmethod");
  method.writes = writes_in(function, cls.program().catalog());
  return method;
}

std::optional<Method> Method::of(const Definition* member) {
  if (member == nullptr || member->kind != Definition::Kind::kFunction) return std::nullopt;
  return of(*member->owner, *member->statement);
}

bool Method::is_constructor() const {
  const std::string_view name = def->function.name;
  if (makes_instances || name == "__init__" || name == "__setstate__" ||
      name.ends_with("post_init__")) {
    return true;
  }
  const auto calls_it = [&](std::string_view constructor) {
    const Definition* caller = cls->own(constructor);
    return caller != nullptr && caller->kind == Definition::Kind::kFunction &&
           calls_method(code(caller->statement->span), name);
  };
  return name.starts_with('_') && (calls_it("__init__") || calls_it("__new__"));
}

bool Method::is_decorated_with(std::string_view name) const {
  return std::ranges::any_of(def->decorators, [&](const syntax::Expr* decorator) {
    return last_name(*decorator).ends_with(name);
  });
}

bool Method::is_self(const syntax::Expr* expr) const {
  return !makes_instances && is_name(expr, self);
}

bool Method::is_instance(const syntax::Expr* holder) const {
  if (holder == nullptr) return true;
  return holder->as<syntax::Name>() != nullptr && is_name(holder, self) != makes_instances;
}

std::string_view Method::code(syntax::Span span) const {
  return cls->module()->source()->peek(span);
}

bool is_name(const syntax::Expr* expr, std::string_view id) {
  const auto* name = expr != nullptr ? expr->as<syntax::Name>() : nullptr;
  return name != nullptr && name->id == id;
}

std::vector<Keeping> where_kept(const Class& cls, std::string_view name, std::size_t position,
                                std::string_view keyword) {
  std::vector<Keeping> places;
  for (const Class* base : cls.mro()) {
    const std::optional<Method> method = Method::of(base->own(name));
    if (!method) continue;
    const std::string_view parameter = parameter_for(method->def->function, position, keyword);
    bool hands_on = false;
    for (const Write& write : method->writes) {
      if (write.form == Write::Form::kArgument) {
        // A base is given it in this method's own way, or in the caller's through `*args`.
        if (write.name != name) continue;
        hands_on |= write.is_starred || is_name(write.value, parameter);
        if (!is_name(write.value, parameter) || write.is_starred) continue;
        const bool names_base = write.holder->as<syntax::Call>() == nullptr;
        position = write.position - (names_base && write.position > 0 ? 1 : 0);
        keyword = write.keyword;
      } else if (!write.is_local && method->is_instance(write.holder) &&
                 is_name(write.value, parameter)) {
        places.push_back({write.name, write.inserts()});
      }
    }
    if (!hands_on) break;
  }
  return places;
}

}  // namespace reprlint::model
