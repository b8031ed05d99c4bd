#include "analyzer/flow/python/modules.h"

#include <string>

#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/variables.h"
#include "analyzer/flow/state/junction.h"
#include "analyzer/model/names.h"

namespace reprlint::flow {
namespace {

// Only a hook that is already running is followed: any other is some other module's concern.
const model::Definition* running_hook(const Machine& m, const model::Module& module) {
  for (const Frame* frame = m.frame; frame != nullptr; frame = frame->caller) {
    if (frame->site.module == &module && frame->name == "__getattr__" && frame->owner == nullptr) {
      return module_hook(module);
    }
  }
  return nullptr;
}

// Importing a submodule makes it an attribute of its package.
const model::Module& load(Machine& m, Text name) {
  const model::Module& importer = *m.frame->site.module;
  for (std::size_t dot = name.find('.'); dot != Text::npos; dot = name.find('.', dot + 1)) {
    const model::Module& package = importer.import(name.substr(0, dot));
    if (running_hook(m, package) == nullptr) continue;
    const Text child = name.substr(0, name.find('.', dot + 1));
    set_item(m, globals_of(m, package), m.heap.keep(child.substr(dot + 1)),
             &importer.import(child));
  }
  return importer.import(name);
}

}  // namespace

void execute_import(Machine& m, const syntax::Import& statement) {
  const model::Module& importer = *m.frame->site.module;
  ++m.opaque_operations;
  for (const syntax::Import::Alias& alias : statement.aliases) {
    const auto plainly = [&] { return value_of(m, importer.imported(statement, alias)); };
    const model::Module& from =
        load(m, statement.from ? importer.import_source(statement).name() : alias.name);
    // `from package import name` asks the package first, and imports a submodule only if that
    // fails.
    const auto ask_package = [&] { return get_module_attribute(m, from, alias.name); };
    const bool asks = statement.from && running_hook(m, from) != nullptr;
    write_variable(m, model::bound_name(alias),
                   asks ? try_except(m, "AttributeError", ask_package, plainly) : plainly());
  }
}

Value import_module(Machine& m, const Value& name, const Value& package) {
  const auto text = exactly<Text>(name);
  if (is_missing_name(name)) return m.raise("ModuleNotFoundError");
  if (!text || (text->starts_with('.') && !exactly<Text>(package))) {
    return m.heap.unknown(origin_of(name).derived());
  }
  const Text parent = text->starts_with('.') ? *exactly<Text>(package) : "";
  return &load(m, m.heap.keep(std::string(parent) + std::string(*text)));
}

Value get_module_attribute(Machine& m, const model::Module& module, Text name) {
  if (name == "__name__") return Text(module.name());
  if (name == "__dict__") return globals_of(m, module);
  const Value assigned = assigned_global(m, module, name);
  if (is_set(assigned)) return assigned;
  const model::Definition* hook = running_hook(m, module);
  if (hook != nullptr && !model::is_dunder(name) && !module.sets(name)) {
    return call(m, value_of(m, hook), {name});
  }
  return is_missing_name(name) ? m.raise("AttributeError") : value_of(m, module.attribute(name));
}

const model::Definition* module_hook(const model::Module& module) {
  if (module.source() == nullptr || module.source()->scope().binding("__getattr__").empty()) {
    return nullptr;
  }
  return module.sets("__getattr__") ? model::as<model::Definition>(module.global("__getattr__"))
                                    : nullptr;
}

}  // namespace reprlint::flow
