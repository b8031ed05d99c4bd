#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/model/annex.h"
#include "analyzer/model/symbol.h"
#include "common/support/memo.h"

namespace reprlint::model {

class Program;

// A module's namespace.
class Module : public WithAnnex {
 public:
  Module(const Program& program, const outline::Module& source);
  // A namespace package, a native module or one that is not installed, as `importer` sees it.
  Module(const Module& importer, std::string_view name);
  ~Module();

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const outline::Module* source() const { return source_; }  // may be null

  // What the name means to this module's own code, builtins included.
  Symbol global(std::string_view name, syntax::Offset before = Site::kAfterImport) const;

  // What `module.name` means to other code: submodules and the catalog count too.
  Symbol attribute(std::string_view name) const;

  // Whether importing the module sets this attribute, as far as its own source shows.
  [[nodiscard]] bool sets(std::string_view name) const;

  // Whether some function declares the name `global`, and so may assign it again.
  [[nodiscard]] bool rebinds(std::string_view name) const;

  const Module& import(std::string_view absolute_name) const;

  // The module that `from ... import` names.
  const Module& import_source(const syntax::Import& statement) const;

  // What one alias of an import statement binds.
  Symbol imported(const syntax::Import& statement, const syntax::Import::Alias& alias) const;

  const Class& class_of(const outline::Class& source) const;

  // Its classes whose own bodies define the method.
  const std::vector<const Class*>& classes_defining(std::string_view method) const;

  // The Definition that `statement` makes of a name: one object, however often it is asked for.
  const Definition& define(Definition definition) const;

 private:
  Symbol find(std::string_view name, syntax::Offset before) const;
  Symbol find_attribute(std::string_view name) const;
  [[nodiscard]] bool binds(std::string_view name) const;
  [[nodiscard]] bool is_catalogued(std::string_view name) const;

  // star_imports.cc
  using Modules = std::vector<const Module*>;
  [[nodiscard]] const Modules& star_sources() const;
  const Modules& star_reach() const;
  Symbol find_in_star_imports(std::string_view name) const;
  [[nodiscard]] bool exports(std::string_view name) const;

  const Program* program_;
  std::string name_;
  const outline::Module* source_;
  const outline::Module* anchor_;  // imports are searched for as if from here
  Lazy<Modules> star_sources_;
  Lazy<std::shared_ptr<const Modules>> star_reach_;
  Lazy<std::vector<std::string_view>> declared_global_;
  Memo<std::string, Symbol> globals_;
  Memo<std::string, Symbol> attributes_;
  Memo<std::string, const Module*> imports_;
  Memo<std::string, std::unique_ptr<Module>> sourceless_imports_;
  Memo<const outline::Class*, std::unique_ptr<Class>> classes_;
  Memo<std::string, std::vector<const Class*>> definers_;
  Memo<std::pair<const outline::Statement*, std::string>, Definition> definitions_;
};

// The name that an alias binds: `a` for `import a.b`.
std::string_view bound_name(const syntax::Import::Alias& alias);

}  // namespace reprlint::model
