#include "analyzer/model/module.h"

#include <algorithm>
#include <vector>

#include "analyzer/model/bindings.h"
#include "analyzer/model/chain.h"
#include "analyzer/model/program.h"
#include "analyzer/syntax/visit.h"
#include "common/support/text.h"

namespace reprlint::model {
namespace {

// The lookups under way on this thread. An inner one can be cut short by an outer one, so only the
// outermost may use a cache.
thread_local Chain lookups;

void add_declared_globals(const syntax::Stmt& statement, std::vector<std::string_view>& names) {
  if (const auto* global = statement.as<syntax::Global>(); global && !global->is_nonlocal) {
    names.insert(names.end(), global->names.begin(), global->names.end());
  } else if (const auto* def = statement.as<syntax::FunctionDef>()) {
    syntax::for_each_statement(
        def->function.body, syntax::mentioning("global"),
        [&](const syntax::Stmt& inner) { add_declared_globals(inner, names); });
  }
}

std::string_view parent_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

}  // namespace

Module::Module(const Program& program, const outline::Module& source)
    : program_(&program), name_(source.file().module), source_(&source), anchor_(&source) {}

Module::Module(const Module& importer, std::string_view name)
    : program_(importer.program_), name_(name), source_(nullptr), anchor_(importer.anchor_) {}

Module::~Module() = default;

Symbol Module::global(std::string_view name, syntax::Offset before) const {
  const auto compute = [&] {
    const Symbol found = find(name, before);
    return is_bound(found) ? found : program_->builtin(name);
  };
  const bool cacheable = before == Site::kAfterImport && lookups.is_empty();
  return cacheable ? globals_.get(name, compute) : compute();
}

Symbol Module::find(std::string_view name, syntax::Offset before) const {
  if (source_ == nullptr) return Unbound{};
  const Site site{this, nullptr, before};
  const Chain::Link link(lookups, site, this, name);
  if (!link.may_follow()) return Unbound{};
  Symbol found = find_binding(source_->scope(), site, name, Reach::kRuns);
  if (!is_bound(found)) found = find_in_star_imports(name);
  // What only a type checker imports is what annotations and lazy modules mean by the name.
  return is_bound(found) ? found : find_binding(source_->scope(), site, name, Reach::kNeverRuns);
}

// Whether a statement of its own does, other than a star import.
bool Module::binds(std::string_view name) const {
  const Chain::Link link(lookups, {this}, this, name);
  const auto is_found = [&](Reach reach) {
    return is_bound(find_binding(source_->scope(), {this}, name, reach));
  };
  return link.may_follow() && (is_found(Reach::kRuns) || is_found(Reach::kNeverRuns));
}

bool Module::is_catalogued(std::string_view name) const {
  const catalog::Catalog& catalog = program_->catalog();
  const std::string full_name = name_ + "." + std::string(name);
  return catalog.home(full_name) != nullptr || catalog.native_class(full_name) != nullptr ||
         catalog.call(full_name) != nullptr;
}

Symbol Module::attribute(std::string_view name) const {
  if (!lookups.is_empty()) return find_attribute(name);
  return attributes_.get(name, [&] { return find_attribute(name); });
}

Symbol Module::find_attribute(std::string_view name) const {
  const catalog::Catalog& catalog = program_->catalog();
  const std::string full_name = name_ + "." + std::string(name);
  if (const std::string* home = catalog.home(full_name); home != nullptr && *home != name_) {
    const Chain::Link link(lookups, {this}, this, name);
    if (link.may_follow()) return import(*home).attribute(name);
  }
  const catalog::NativeClass* native = catalog.native_class(full_name);
  if (native != nullptr && !native->is_open) return program_->external(full_name);

  const Symbol found = find(name, Site::kAfterImport);
  if (const auto* cls = as<Class>(found); cls != nullptr && cls->call() != nullptr) return found;
  if (as<Module>(found) != nullptr) return found;
  if (is_bound(found)) {
    const bool is_described =
        catalog.call(full_name) != nullptr || (native != nullptr && as<Class>(found) == nullptr);
    return is_described ? program_->external(full_name) : found;
  }
  const auto kind = program_->library().import(full_name, *anchor_).kind;
  if (kind == outline::Imported::Kind::kMissing) return program_->external(full_name);
  return &import(full_name);
}

bool Module::sets(std::string_view name) const {
  if (source_ == nullptr) return false;
  const outline::Scope& scope = source_->scope();
  if (is_bound(find_binding(scope, {this}, name, Reach::kRuns))) return true;
  if (is_bound(find_in_star_imports(name))) return true;
  // Importing a submodule, or anything from it, makes it an attribute of its package.
  const std::string prefix = name_ + "." + std::string(name) + ".";
  return std::ranges::any_of(scope.statements(), [&](const outline::Statement& statement) {
    if (statement.kind != outline::Statement::Kind::kImport) return false;
    const auto* import = source_->parse(statement).as<syntax::Import>();
    if (import == nullptr || !may_run(*this, statement)) return false;
    if (import->from) return (import_source(*import).name() + ".").starts_with(prefix);
    return std::ranges::any_of(import->aliases, [&](const syntax::Import::Alias& alias) {
      return (std::string(alias.name) + ".").starts_with(prefix);
    });
  });
}

bool Module::rebinds(std::string_view name) const {
  const auto find_all = [&] {
    std::vector<std::string_view> names;
    const auto add_scope = [&](const outline::Scope& scope) {
      for (const outline::Statement& statement : scope.statements()) {
        if (statement.cls == nullptr &&
            syntax::mentions(source_->peek(statement.span).view(), "global")) {
          add_declared_globals(source_->parse(statement), names);
        }
      }
    };
    add_scope(source_->scope());
    for (const outline::Class* cls : source_->classes()) add_scope(cls->body);
    return names;
  };
  return is_one_of(name, declared_global_.get(find_all));
}

const Module& Module::import(std::string_view absolute_name) const {
  return *imports_.get(absolute_name, [&]() -> const Module* {
    const outline::Module* found = program_->library().import(absolute_name, *anchor_).module;
    if (found != nullptr) return &program_->module(*found);
    const auto make = [&] { return std::make_unique<Module>(*this, absolute_name); };
    return sourceless_imports_.get(absolute_name, make).get();
  });
}

const Module& Module::import_source(const syntax::Import& statement) const {
  const std::string_view from = statement.from.value_or("");
  if (statement.level == 0) return import(from);
  std::string_view package = source_->file().is_package ? name_ : parent_of(name_);
  Path folder = source_->file().root;
  for (int up = 1; up < statement.level; ++up) {
    if (package.empty()) folder = folder.parent();
    package = parent_of(package);
  }
  // Above the topmost package there can only be a namespace package, which its folder names.
  if (package.empty() && (from.empty() || folder != source_->file().root)) package = folder.name();
  const bool needs_dot = !package.empty() && !from.empty();
  return import(std::string(package) + (needs_dot ? "." : "") + std::string(from));
}

Symbol Module::imported(const syntax::Import& statement, const syntax::Import::Alias& alias) const {
  if (statement.from) return import_source(statement).attribute(alias.name);
  return &import(alias.as_name.empty() ? bound_name(alias) : alias.name);
}

const Class& Module::class_of(const outline::Class& source) const {
  return *classes_.get(&source, [&] { return std::make_unique<Class>(*this, source); });
}

const std::vector<const Class*>& Module::classes_defining(std::string_view method) const {
  return definers_.get(method, [&] {
    std::vector<const Class*> found;
    for (const outline::Class* cls : source_->classes()) {
      if (std::ranges::count(cls->body.binding(method), method, &outline::Statement::name) > 0)
        found.push_back(&class_of(*cls));
    }
    return found;
  });
}

const Definition& Module::define(Definition definition) const {
  return definitions_.get(std::pair(definition.statement, definition.name), [&] {
    if (definition.kind == Definition::Kind::kFunction) {
      const std::string& holder = definition.owner != nullptr ? definition.owner->name() : name_;
      definition.call = program_->catalog().call(holder + "." + definition.name);
    }
    return definition;
  });
}

std::string_view bound_name(const syntax::Import::Alias& alias) {
  return alias.as_name.empty() ? alias.name.substr(0, alias.name.find('.')) : alias.as_name;
}

}  // namespace reprlint::model
