// Knowledge of particular libraries: what their source cannot show.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/catalog/addition.h"
#include "analyzer/catalog/entries.h"

namespace reprlint::catalog {

struct Tables;

// Immutable and thread-safe. A query takes a qualified name and gives null if no entry matches;
// of several matches the last wins, so additions override what is built in.
class Catalog {
 public:
  // Throws Error, naming the file and line, if an entry is invalid.
  explicit Catalog(std::span<const Addition> additions = {});

  [[nodiscard]] const Call* call(std::string_view name) const;
  [[nodiscard]] const NativeClass* native_class(std::string_view name) const;
  [[nodiscard]] const Record* record(std::string_view name) const;

  // The module that really defines `name`, where its source does not show it.
  [[nodiscard]] const std::string* home(std::string_view name) const;

  // The library's type that a field of this name is taken to have, if its class shows none.
  [[nodiscard]] const std::string* field_type(std::string_view name) const;

  // Whether it is a library's type that the catalog stands in for.
  [[nodiscard]] bool describes(std::string_view type) const;

  // Whether the assumption is made of an attribute or a method of this name.
  [[nodiscard]] bool assumes(Assumption assumption, std::string_view name) const;

  // `name` is the method's own name, unqualified.
  [[nodiscard]] const Method* method(std::string_view name, Trait receiver) const;

  // The functions that additions declare as barriers.
  [[nodiscard]] const std::vector<std::string>& added_barriers() const;

 private:
  std::shared_ptr<const Tables> tables_;
};

}  // namespace reprlint::catalog
