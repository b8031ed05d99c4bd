// One function of a class's body, as a survey of fields sees it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "analyzer/fields/writes.h"
#include "analyzer/model/symbol.h"

namespace reprlint::fields {

struct Method {
  // Nothing unless the statement is a `def` that parses.
  static std::optional<Method> of(const model::Class& cls, const outline::Statement& statement);
  static std::optional<Method> of(const model::Definition* member);
  // A method of `owner`, or if that is null a function, of a module that has a class.
  static std::optional<Method> in_module(const model::Module& module, const outline::Class* owner,
                                         const outline::Statement& statement);

  // Whether it runs only while an instance is being made. A private helper that `__init__` calls is
  // taken to.
  [[nodiscard]] bool is_constructor() const;

  // "property" holds for `@cached_property` too. Both of these see through aliases.
  [[nodiscard]] bool is_decorated_with(std::string_view name) const;
  [[nodiscard]] bool is_builtin(const syntax::Expr& expr, std::string_view name) const;

  [[nodiscard]] bool is_self(const syntax::Expr* expr) const;

  // Whether it is `self.method`, a bound method with no decorator.
  [[nodiscard]] bool is_own_method(const syntax::Expr* expr) const;

  // Whether `holder.name = ...` writes to the instance.
  [[nodiscard]] bool is_instance(const syntax::Expr* holder) const;

  // Whether it calls a method of this name.
  [[nodiscard]] bool calls(std::string_view name, bool on_self) const;

  // Each parses only the statements that may hold what is asked for.
  [[nodiscard]] std::vector<Write> writes(const syntax::MayMatter& may_matter) const;
  [[nodiscard]] std::vector<Write> writes_to_attribute(std::string_view name) const;
  [[nodiscard]] std::vector<Write> writes_to_variable(std::string_view name) const;

  const model::Class* cls;
  const outline::Statement* statement;
  const syntax::FunctionDef* def;
  std::string_view self;    // its first parameter
  bool makes_instances;     // that parameter is not the instance
  bool is_in_class = true;  // otherwise it has no `self`, and `cls` only tells its module
};

// Whether the class or a base defines it with no decorator.
bool has_plain_method(const model::Class& cls, std::string_view name);

bool is_name(const syntax::Expr* expr, std::string_view id);

// The field in `self.field = argument`, or in `self.field.append(argument)`.
struct KeptIn {
  std::string_view field;
  bool is_in_collection;
};

// Where the method `name` of `cls`, or of a base that it hands on to, keeps the argument at that
// position or with that keyword.
std::vector<KeptIn> where_kept(const model::Class& cls, std::string_view name, std::size_t position,
                               std::string_view keyword);

}  // namespace reprlint::fields
