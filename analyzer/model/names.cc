#include "analyzer/model/names.h"

#include <algorithm>

#include "analyzer/model/bindings.h"
#include "analyzer/model/chain.h"
#include "analyzer/model/program.h"

namespace reprlint::model {
namespace {

Symbol resolve_along(Site site, const syntax::Expr& expr, Chain& chain);

Symbol follow_alias(const Symbol& symbol, Chain& chain) {
  const auto* definition = as<Definition>(symbol);
  if (definition == nullptr) return symbol;
  if (definition->kind == Definition::Kind::kAlias) return follow_alias(definition->target, chain);
  if (definition->kind != Definition::Kind::kVariable) return symbol;
  const Chain::Link link(chain, definition->site, definition);
  if (!link.may_follow()) return symbol;
  const Symbol target = resolve_along(definition->site, *definition->value, chain);
  return is_bound(target) ? target : symbol;
}

Symbol attribute_of(const Symbol& holder, std::string_view name, const Program& program) {
  if (const auto* module = as<Module>(holder)) return module->attribute(name);
  if (const auto* external = as<External>(holder)) {
    return program.external(external->name + "." + std::string(name));
  }
  const auto* cls = as<Class>(holder);
  const Definition* member = cls != nullptr ? cls->find(name) : nullptr;
  return member != nullptr ? Symbol(member) : Unbound{};
}

Symbol resolve_along(Site site, const syntax::Expr& expr, Chain& chain) {
  if (const auto* name = expr.as<syntax::Name>()) {
    return follow_alias(resolve_name(site, name->id), chain);
  }
  if (const auto* attribute = expr.as<syntax::Attribute>()) {
    const Symbol holder = resolve_along(site, *attribute->object, chain);
    return follow_alias(attribute_of(holder, attribute->name, site.module->program()), chain);
  }
  if (const auto* subscript = expr.as<syntax::Subscript>()) {
    const Symbol generic = resolve_along(site, *subscript->object, chain);
    if (as<Class>(generic) != nullptr || as<External>(generic) != nullptr) return generic;
  }
  return Unbound{};
}

bool collect_strings(Site site, const syntax::Expr& expr, std::vector<std::string_view>& strings,
                     Chain& chain) {
  const auto collect = [&](const syntax::Expr* part) {
    return part != nullptr && collect_strings(site, *part, strings, chain);
  };
  if (const auto* literal = expr.as<syntax::Literal>()) {
    strings.push_back(literal->text);
    return literal->type == syntax::Literal::Type::kStr;
  }
  if (const auto* display = expr.as<syntax::Display>()) {
    return std::ranges::all_of(display->elements, collect);
  }
  if (const auto* dict = expr.as<syntax::Dict>()) {
    return std::ranges::all_of(dict->items, collect, &syntax::Dict::Item::key);
  }
  if (const auto* starred = expr.as<syntax::Starred>()) return collect(starred->value);
  if (const auto* sum = expr.as<syntax::Binary>()) {
    return sum->op == "+" && collect(sum->left) && collect(sum->right);
  }
  const auto* constant = as<Definition>(resolve_along(site, expr, chain));
  if (constant == nullptr || constant->kind != Definition::Kind::kVariable) return false;
  const Chain::Link link(chain, constant->site, constant);
  return link.may_follow() && collect_strings(constant->site, *constant->value, strings, chain);
}

}  // namespace

Symbol resolve_name(Site site, std::string_view name) {
  if (site.body != nullptr) {
    const Symbol found = find_binding(site.body->source()->body, site, name, Reach::kRuns);
    if (is_bound(found)) return found;
    // A class in a function is made after the whole module has run.
    if (site.body->source()->function != nullptr) site.before = Site::kAfterImport;
  }
  return site.module->global(name, site.before);
}

Symbol resolve(Site site, const syntax::Expr& expr) {
  Chain chain;
  return resolve_along(site, expr, chain);
}

const catalog::Call* call_entry(const Symbol& symbol) {
  if (const auto* external = as<External>(symbol)) return external->call;
  if (const auto* definition = as<Definition>(symbol)) return definition->call;
  const auto* cls = as<Class>(symbol);
  return cls != nullptr ? cls->call() : nullptr;
}

std::optional<std::vector<std::string_view>> strings_in(Site site, const syntax::Expr& expr) {
  std::vector<std::string_view> strings;
  Chain chain;
  if (!collect_strings(site, expr, strings, chain)) return std::nullopt;
  return strings;
}

std::string_view last_name(const syntax::Expr& expr) {
  if (const auto* name = expr.as<syntax::Name>()) return name->id;
  const auto* attribute = expr.as<syntax::Attribute>();
  return attribute != nullptr ? attribute->name : "";
}

std::string_view original_name(Site site, const syntax::Expr& expr) {
  const Symbol symbol = expr.as<syntax::Name>() != nullptr ? resolve(site, expr) : Unbound{};
  if (const auto* external = as<External>(symbol)) {
    return std::string_view(external->name).substr(external->name.rfind('.') + 1);
  }
  if (const auto* definition = as<Definition>(symbol)) return definition->name;
  const auto* cls = as<Class>(symbol);
  return cls != nullptr ? cls->short_name() : last_name(expr);
}

const syntax::Expr* keyword(std::span<const syntax::Argument> arguments, std::string_view name) {
  const auto found = std::ranges::find(arguments, name, &syntax::Argument::keyword);
  return found != arguments.end() ? found->value : nullptr;
}

std::string mangle(std::string_view name, const Class* owner) {
  if (owner == nullptr || !name.starts_with("__") || name.ends_with("__")) return std::string(name);
  std::string_view prefix = owner->short_name();
  prefix.remove_prefix(std::min(prefix.find_first_not_of('_'), prefix.size()));
  return prefix.empty() ? std::string(name) : "_" + std::string(prefix) + std::string(name);
}

std::string_view unmangle(std::string_view name, const Class& owner) {
  const std::size_t split = name.find("__", 1);
  if (!name.starts_with('_') || split == std::string_view::npos) return name;
  return mangle(name.substr(split), &owner) == name ? name.substr(split) : name;
}

}  // namespace reprlint::model
