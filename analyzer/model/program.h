#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/catalog/catalog.h"
#include "analyzer/model/class.h"
#include "analyzer/model/module.h"
#include "analyzer/outline/library.h"
#include "common/support/memo.h"

namespace reprlint::model {

// Owns the model of all the code that a scan reaches, built as it is asked for. The whole model is
// thread-safe, and no answer depends on the order of the questions.
class Program {
 public:
  Program(outline::Library& library, const catalog::Catalog& catalog,
          workspace::PythonVersion version)
      : library_(&library), catalog_(&catalog), version_(version) {}

  [[nodiscard]] outline::Library& library() const { return *library_; }
  [[nodiscard]] const catalog::Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] workspace::PythonVersion python_version() const { return version_; }

  const Module& module(const outline::Module& source) const;

  // A native Class if the catalog describes one by this name, else an External.
  Symbol external(std::string_view name) const;
  Symbol builtin(std::string_view name) const;

  // A class with no source. If the catalog does not describe it, its members are unknown.
  const Class& native_class(std::string_view name) const;

  // What may_be_given_repr() has learnt of each function, with and without those that it calls.
  [[nodiscard]] const Memo<const Definition*, bool>& repr_assigners(bool follows_calls) const {
    return follows_calls ? callers_of_repr_assigners_ : repr_assigners_;
  }

  // Says that a limit was met. `reason` is a constant.
  void warn(Site site, std::string_view reason) const;

  // For each file and reason the earliest, sorted.
  [[nodiscard]] std::vector<workspace::Warning> warnings() const;

 private:
  outline::Library* library_;
  const catalog::Catalog* catalog_;
  workspace::PythonVersion version_;
  LargeMemo<const outline::Module*, std::unique_ptr<Module>> modules_;
  LargeMemo<std::string, External> externals_;
  LargeMemo<std::string, Symbol> builtins_;
  Memo<std::string, std::unique_ptr<Class>> native_classes_;
  Memo<const Definition*, bool> repr_assigners_;
  Memo<const Definition*, bool> callers_of_repr_assigners_;
  mutable std::mutex mutex_;  // guards `limits_met_`
  mutable std::map<std::pair<const outline::Module*, std::string_view>, syntax::Offset> limits_met_;
};

}  // namespace reprlint::model
