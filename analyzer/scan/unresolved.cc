#include "analyzer/scan/unresolved.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analyzer/fields/credentials.h"
#include "analyzer/flow/examine.h"
#include "analyzer/model/names.h"
#include "analyzer/report/wording.h"
#include "common/support/text.h"

namespace reprlint::scan {
namespace {

// Whether a dotted name is imported from a module that cannot be found.
bool is_missing(const model::Class& user, std::string_view name) {
  using enum outline::Imported::Kind;
  if (name.starts_with("builtins.")) return false;
  for (std::size_t dot = 0; (dot = name.find('.', dot + 1)) != std::string_view::npos;) {
    const outline::Imported found =
        user.program().library().import(name.substr(0, dot), *user.module()->source());
    if (found.kind == kMissing) return true;
    // What a plain or a native module holds need not be a module.
    if (found.kind == kNative || (found.kind == kSource && !found.module->file().is_package)) break;
  }
  return false;
}

// "load()" for `class Rebate(load("shop.Base"))`, unless the catalog knows what that makes.
std::string find_base_maker(const model::Class& cls) {
  for (const model::Class* each : cls.mro()) {
    if (each->header() == nullptr) continue;
    for (const syntax::Argument& base : each->header()->arguments) {
      const auto* variable =
          model::as<model::Definition>(model::resolve(each->site(), *base.value));
      const bool is_named = variable != nullptr && variable->value != nullptr;
      const auto* call = (is_named ? variable->value : base.value)->as<syntax::Call>();
      if (call == nullptr || !base.keyword.empty()) continue;
      const catalog::Call* entry = model::call_entry(
          model::resolve(is_named ? variable->site : each->site(), *call->callee));
      if (entry == nullptr || entry->role == catalog::Role::kClassByName)
        return fmt::format("{}()", model::last_name(*call->callee));
    }
  }
  return {};
}

// `password: str` in the body, which a base may turn into a field of its repr.
bool declares_credential(const model::Class& cls) {
  if (cls.find("__repr__")->owner->source() != nullptr) return false;
  return std::ranges::any_of(cls.source()->body.statements(), [&](const auto& statement) {
    if (statement.kind != outline::Statement::Kind::kOther) return false;
    const auto* assign = cls.module()->source()->parse(statement).template as<syntax::Assign>();
    return assign != nullptr && assign->annotation != nullptr &&
           fields::names_credential(cls, model::last_name(*assign->targets.front()));
  });
}

}  // namespace

std::vector<Unresolved> find_unresolved(const model::Class& cls, const flow::Facts& facts) {
  const bool is_own = !cls.module()->source()->file().is_installed;
  std::vector<std::string_view> used;
  for (const flow::Walk* walk : {&facts.repr, &facts.lookup, &facts.str}) {
    for (const std::string_view name : walk->events.undescribed) {
      if (is_own && !is_one_of(name, used)) used.push_back(name);
    }
  }

  std::vector<Unresolved> found;
  for (const model::Class* base : cls.mro()) {
    if (base->source() != nullptr) continue;
    const bool is_used = std::erase(used, base->name()) > 0;
    const bool is_made = base->name() == model::kUnknownBase;
    if (!found.empty() || !(is_made ? is_used : is_missing(cls, base->name()))) continue;
    const bool is_described = base->native() || cls.program().catalog().describes(base->name());
    const bool may_hide_entry = is_own && !is_described;
    const bool matters = is_used || (may_hide_entry && declares_credential(cls));
    std::string name = is_made ? find_base_maker(cls) : base->name();
    if (!name.empty())
      found.push_back({cls.name(), std::move(name), true, !is_made, matters, may_hide_entry});
  }
  for (const std::string_view name : used) {
    if (is_missing(cls, name)) found.push_back({cls.name(), std::string(name), false, true, true});
  }
  return found;
}

std::vector<std::string> describe_unresolved(const std::vector<Unresolved>& all, bool writes_list) {
  std::map<std::string_view, std::vector<const Unresolved*>> by_name;
  for (const Unresolved& each : all) {
    if (each.may_hide_finding || (writes_list && each.may_hide_entry))
      by_name[each.name].push_back(&each);
  }
  std::vector<std::string> texts;
  for (const auto& [name, users] : by_name) {
    const Unresolved& first = *users.front();
    const std::string others =
        users.size() > 1 ? " and " + report::counted(users.size() - 1, "other class") : "";
    texts.push_back(fmt::format(
        "cannot {} {}, {} {}{}, so findings may be missing. {}",
        first.is_missing ? "find" : "tell the result of", name,
        first.is_base ? "a base of" : "used by", first.type, others,
        first.is_missing ? "Name its environment with --python EXE, or its folder in `search-paths`"
                         : "Name the base outright, or give the function the role `class-by-name` "
                           "in `catalog`"));
  }
  return texts;
}

}  // namespace reprlint::scan
