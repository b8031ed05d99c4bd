#include "analyzer/model/bindings.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "analyzer/model/conditions.h"
#include "analyzer/model/module.h"
#include "analyzer/model/program.h"

namespace reprlint::model {
namespace {

using outline::Branch;
using outline::Statement;

// How sure it is that a statement runs, least sure first.
enum class Standing : std::uint8_t { kNever, kFallback, kAttempt, kMain };

Standing standing_of(const Module& module, const Branch& branch) {
  if (branch.kind == Branch::Kind::kExcept) return Standing::kFallback;
  if (branch.kind == Branch::Kind::kTry) return Standing::kAttempt;
  Standing standing = Standing::kMain;
  for (const Branch* clause = &branch; clause != nullptr; clause = clause->previous) {
    const syntax::Expr* test = module.source()->test(*clause);
    if (test == nullptr) continue;
    const std::optional<bool> holds = decide({&module, nullptr, clause->header.begin}, *test);
    if (holds == (clause != &branch)) return Standing::kNever;
    if (!holds && clause != &branch) standing = Standing::kFallback;
  }
  return standing;
}

Standing standing_of(const Module& module, const Statement& statement) {
  Standing standing = Standing::kMain;
  for (const Branch* branch = statement.branch; branch != nullptr; branch = branch->parent) {
    standing = std::min(standing, standing_of(module, *branch));
  }
  return standing;
}

bool names(const syntax::Expr& target, std::string_view name) {
  if (const auto* plain = target.as<syntax::Name>()) return plain->id == name;
  if (const auto* starred = target.as<syntax::Starred>()) return names(*starred->value, name);
  const auto* group = target.as<syntax::Display>();
  return group != nullptr &&
         std::ranges::any_of(group->elements, [&](auto* each) { return names(*each, name); });
}

// What the statement leaves the name as, or nothing if it does not touch the name.
std::optional<Symbol> effect_of(const Statement& statement, Site site, std::string_view name) {
  const Module& module = *site.module;
  site.before = statement.span.begin;
  const auto define = [&](Definition::Kind kind, const syntax::Expr* value = nullptr) -> Symbol {
    return &module.define({kind, std::string(name), site, site.body, &statement, value});
  };
  if (statement.kind == Statement::Kind::kFunction || statement.kind == Statement::Kind::kClass) {
    if (statement.name != name) return std::nullopt;
    if (statement.cls != nullptr) return &module.class_of(*statement.cls);
    return define(Definition::Kind::kFunction);
  }
  const syntax::Stmt& parsed = module.source()->parse(statement);
  if (const auto* import = parsed.as<syntax::Import>()) {
    for (const auto& alias : import->aliases | std::views::reverse) {
      if (bound_name(alias) == name) return module.imported(*import, alias);
    }
  } else if (const auto* assign = parsed.as<syntax::Assign>(); assign && assign->value) {
    for (const syntax::Expr* target : assign->targets) {
      if (!names(*target, name)) continue;
      if (target->as<syntax::Name>()) return define(Definition::Kind::kVariable, assign->value);
      return define(Definition::Kind::kUnknown);
    }
  } else if (const auto* augmented = parsed.as<syntax::AugmentedAssign>()) {
    if (names(*augmented->target, name)) return define(Definition::Kind::kUnknown);
  } else if (const auto* removal = parsed.as<syntax::Delete>()) {
    const auto is_named = [&](auto* target) { return names(*target, name); };
    if (std::ranges::any_of(removal->targets, is_named)) return Unbound{};
  }
  return std::nullopt;
}

}  // namespace

Symbol find_binding(const outline::Scope& scope, Site site, std::string_view name, Reach reach) {
  Symbol fallback;
  const auto statements = scope.binding(name);
  for (const Statement* statement : statements | std::views::reverse) {
    if (statement->span.end > site.before) continue;
    const Standing standing = standing_of(*site.module, *statement);
    if ((standing == Standing::kNever) != (reach == Reach::kNeverRuns)) continue;
    const std::optional<Symbol> bound = effect_of(*statement, site, name);
    if (!bound) continue;
    const bool may_fail = standing == Standing::kAttempt && as<External>(*bound) != nullptr &&
                          as<External>(*bound)->call == nullptr;
    if (standing != Standing::kFallback && !may_fail) return *bound;
    if (!is_bound(fallback)) fallback = *bound;
  }
  return fallback;
}

bool may_run(const Module& module, const outline::Statement& statement) {
  return standing_of(module, statement) != Standing::kNever;
}

}  // namespace reprlint::model
