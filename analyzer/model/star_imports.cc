// What `from module import *` brings in, through any number of modules that do the same.
#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "analyzer/model/bindings.h"
#include "analyzer/model/module.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::model {

// In source order, and only those with source.
const Module::Modules& Module::star_sources() const {
  return star_sources_.get([&] {
    Modules sources;
    for (const outline::Statement* statement : source_->scope().star_imports()) {
      const auto* star = source_->parse(*statement).as<syntax::Import>();
      const Module* from = star != nullptr ? &import_source(*star) : nullptr;
      if (from != nullptr && from->source_ != nullptr) sources.push_back(from);
    }
    return sources;
  });
}

// This module, and all that star imports lead to from it. Modules that lead to one another share
// one answer, so each import among them is looked at once.
const Module::Modules& Module::star_reach() const {
  return *star_reach_.get([&] {
    const auto reach = std::make_shared<Modules>(1, this);
    std::unordered_map<const Module*, Modules> importers = {{this, {}}};
    for (std::size_t i = 0; i < reach->size(); ++i) {
      const Module* importer = (*reach)[i];
      for (const Module* from : importer->star_sources()) {
        if (!importers.contains(from)) reach->push_back(from);
        importers[from].push_back(importer);
      }
    }
    for (Modules pending = std::move(importers[this]); !pending.empty();) {
      const Module* leads_back = pending.back();
      pending.pop_back();
      leads_back->star_reach_.get([&] { return std::shared_ptr<const Modules>(reach); });
      const Modules more = std::exchange(importers[leads_back], {});
      pending.insert(pending.end(), more.begin(), more.end());
    }
    return std::shared_ptr<const Modules>(reach);
  });
}

Symbol Module::find_in_star_imports(std::string_view name) const {
  if (star_sources().empty()) return Unbound{};
  const auto may_bind = [&](const Module* module) {
    return module != this && !module->source_->scope().binding(name).empty();
  };
  Modules binders;
  std::ranges::copy_if(star_reach(), std::back_inserter(binders), may_bind);

  // Depth first from the last import, which wins. `owner` is the first module on the way for which
  // the catalog describes the name.
  struct Visit {
    const Module* module;
    const Module* owner;
  };
  std::unordered_set<const Module*> seen;
  for (std::vector<Visit> pending = {{this, nullptr}}; !pending.empty() && !binders.empty();) {
    auto [module, owner] = pending.back();
    pending.pop_back();
    if (!seen.insert(module).second || (module != this && !module->exports(name))) continue;
    if (owner == nullptr && module != this && module->is_catalogued(name)) owner = module;
    if (std::erase(binders, module) > 0 && module->binds(name)) {
      return (owner != nullptr ? owner : module)->attribute(name);
    }
    for (const Module* from : module->star_sources()) pending.push_back({from, owner});
    // With one candidate the order cannot matter, and the shortest way saves searching the rest.
    if (binders.size() == 1 && std::ranges::count(module->star_sources(), binders[0]) > 0) {
      pending.push_back({binders[0], owner});
    }
  }
  return Unbound{};
}

bool Module::exports(std::string_view name) const {
  const outline::Scope& scope = source_->scope();
  const auto lists = scope.binding("__all__");
  if (lists.empty()) return !name.starts_with('_');
  if (lists.size() > 1 || !scope.amending("__all__").empty()) return true;
  const auto* assign = source_->parse(*lists.front()).as<syntax::Assign>();
  if (assign == nullptr || assign->value == nullptr) return true;
  const auto names = strings_in({this}, *assign->value);
  return !names || std::ranges::find(*names, name) != names->end();
}

}  // namespace reprlint::model
