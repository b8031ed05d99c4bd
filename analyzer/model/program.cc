#include "analyzer/model/program.h"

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

}  // namespace reprlint::model
