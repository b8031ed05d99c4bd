// What an expression refers to, without running anything.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

// Looks in the class body, then the module, then the builtins.
Symbol resolve_name(Site site, std::string_view name);

// Follows dotted names, aliases and the subscripts of generics. Unbound for other expressions.
Symbol resolve(Site site, const syntax::Expr& expr);

// The catalog's entry for a function, class or external; null if it has none.
const catalog::Call* call_entry(const Symbol& symbol);

// The strings in a literal or a display of them, through constants and `+`.
std::optional<std::vector<std::string_view>> strings_in(Site site, const syntax::Expr& expr);

// "c" for `c` and for `a.b.c`; empty for other expressions.
std::string_view last_name(const syntax::Expr& expr);

// As last_name(), but for a variable the name of what it refers to: "ClassVar" for `CV`, after
// `from typing import ClassVar as CV`.
std::string_view original_name(Site site, const syntax::Expr& expr);

// The value of a keyword argument, or null.
const syntax::Expr* keyword(std::span<const syntax::Argument> arguments, std::string_view name);

// `_Owner__x` for `__x` written inside a class; any other name is unchanged.
std::string mangle(std::string_view name, const Class* owner);

// The name as the class's body spells it: `__x` for `_Owner__x`.
std::string_view unmangle(std::string_view name, const Class& owner);

inline bool is_dunder(std::string_view name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__");
}

}  // namespace reprlint::model
