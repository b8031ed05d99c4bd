// What a name can stand for. Everything here lives as long as the Program.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <variant>

#include "analyzer/catalog/entries.h"
#include "analyzer/outline/module.h"

namespace reprlint::model {

class Class;
class Module;
struct Definition;

// Something with no source to follow: a builtin, a native or missing import, or a callable that
// the catalog describes.
struct External {
  std::string name;
  const catalog::Call* call;  // may be null
};

struct Unbound {
  friend bool operator==(Unbound, Unbound) = default;
};

using Symbol =
    std::variant<Unbound, const Module*, const Class*, const Definition*, const External*>;

template <typename T>
const T* as(const Symbol& symbol) {
  const auto* held = std::get_if<const T*>(&symbol);
  return held != nullptr ? *held : nullptr;
}

inline bool is_bound(const Symbol& symbol) { return !std::holds_alternative<Unbound>(symbol); }

// Where an expression stands, which decides what its names mean.
struct Site {
  static constexpr syntax::Offset kAfterImport = std::numeric_limits<syntax::Offset>::max();

  const Module* module = nullptr;
  const Class* body = nullptr;           // the class whose body it is directly in
  syntax::Offset before = kAfterImport;  // only earlier statements have run
};

// One binding of a name in a module or a class.
struct Definition {
  enum class Kind : std::uint8_t {
    kFunction,       // `statement` is its def
    kVariable,       // assigned `value`
    kAlias,          // a class or an import: `target`
    kSlot,           // named in `__slots__`
    kNative,         // provided by a native class
    kGeneratedRepr,  // written by a class decorator
    kSuppliedRepr,   // perhaps assigned by the code of a decorator, a metaclass or a base
    kUnknown,        // bound in a way that is not followed
  };

  Kind kind;
  std::string name;
  Site site;
  const Class* owner = nullptr;  // the class it is an attribute of
  const outline::Statement* statement = nullptr;
  const syntax::Expr* value = nullptr;
  Symbol target;
  const catalog::Call* call = nullptr;  // the catalog's entry for a kFunction
};

}  // namespace reprlint::model
