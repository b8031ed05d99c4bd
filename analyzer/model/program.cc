#include "analyzer/model/program.h"

#include <algorithm>
#include <tuple>

namespace reprlint::model {

const Module& Program::module(const outline::Module& source) const {
  return *modules_.get(&source, [&] { return std::make_unique<Module>(*this, source); });
}

Symbol Program::external(std::string_view name) const {
  if (catalog_->native_class(name) != nullptr) return &native_class(name);
  return &externals_.get(name, [&] { return External{std::string(name), catalog_->call(name)}; });
}

Symbol Program::builtin(std::string_view name) const {
  return builtins_.get(name, [&] { return external("builtins." + std::string(name)); });
}

const Class& Program::native_class(std::string_view name) const {
  const catalog::NativeClass* entry = catalog_->native_class(name);
  if (entry != nullptr) name = entry->name;
  return *native_classes_.get(name, [&] { return std::make_unique<Class>(*this, name, entry); });
}

void Program::warn(Site site, std::string_view reason) const {
  if (site.module->source() == nullptr) return;
  const std::scoped_lock lock(mutex_);
  syntax::Offset& first =
      limits_met_.try_emplace({site.module->source(), reason}, site.before).first->second;
  first = std::min(first, site.before);
}

std::vector<workspace::Warning> Program::warnings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<workspace::Warning> warnings;
  for (const auto& [key, offset] : limits_met_) {
    const auto& [module, reason] = key;
    const int line = offset == Site::kAfterImport ? 0 : module->position(offset).line;
    warnings.push_back({module->file().path, line, std::string(reason)});
  }
  std::ranges::sort(warnings, {},
                    [](const auto& each) { return std::tie(each.file, each.reason); });
  return warnings;
}

}  // namespace reprlint::model
