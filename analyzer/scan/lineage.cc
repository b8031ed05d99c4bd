#include <ranges>

#include "analyzer/model/program.h"
#include "analyzer/scan/scan.h"

namespace reprlint::scan {
namespace {

model::Symbol member_of(const model::Symbol& holder, std::string_view name) {
  if (const auto* module = model::as<model::Module>(holder)) return module->attribute(name);
  const auto* cls = model::as<model::Class>(holder);
  const model::Definition* member = cls != nullptr ? cls->find(name) : nullptr;
  return member != nullptr ? member->target : model::Unbound{};
}

}  // namespace

std::vector<Definition> lineage(const workspace::Project& project, std::string_view dotted_name) {
  const catalog::Catalog catalog;
  outline::Library library(project);
  const model::Program program(library, catalog, project.python_version);
  // Imports are searched for as if from an empty script beside the project's first file.
  const workspace::File file = project.files.empty() ? workspace::File() : project.files.front();
  const outline::Module script(file, {std::make_shared<const workspace::SourceText>("")},
                               syntax::Skimmed());

  model::Symbol symbol;
  for (const auto part : std::views::split(dotted_name, '.')) {
    const std::string_view name(part.begin(), part.end());
    const bool is_first = name.data() == dotted_name.data();
    symbol = is_first ? &program.module(script).import(name) : member_of(symbol, name);
  }
  std::vector<Definition> definitions;
  const auto* found = model::as<model::Class>(symbol);
  if (found == nullptr) return definitions;
  for (const model::Class* cls : found->mro()) {
    const model::Module* module = cls->module();
    definitions.push_back({cls->name(), module != nullptr ? module->source()->file().path : ""});
  }
  return definitions;
}

}  // namespace reprlint::scan
