// What the catalog can say about a name. docs/catalog.md gives the TOML spelling of each.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprlint::catalog {

enum class Effect : std::uint8_t { kNone, kIo, kBlocks, kConsumes, kMutates, kImports };

// What kind of thing a value is, where that matters and its class is not followed.
enum class Trait : std::uint8_t {
  kNone,
  kText,
  kNumber,
  kTuple,       // its length is part of its meaning, and does not grow with the data
  kCollection,  // a list, dict or set that may grow
  kIterator,
  kLock,  // not reentrant
  kWeakref,
};

// A behaviour that the analysis has built in, and that the catalog assigns to callables.
enum class Role : std::uint8_t {
  kNone,
  kFirstArgument,   // returns its first argument: a decorator that changes nothing we follow
  kSecondArgument,  // returns its second argument: a cast
  kUpdateWrapper,
  kPartial,
  kAttributeGetter,
  kCachedProperty,
  kContextManager,
  kRecursionGuard,
  kFormats,     // formats its first argument in full
  kSerialises,  // goes through its first argument in full, and calls no repr
  kSameItems,   // returns the items of its arguments, without visiting them yet
  kFirstItems,  // returns a bounded number of the items of its first argument
  kImportModule,
  kModuleTable,  // not a callable: a mapping from names to loaded modules
  kNamedTuple,
  kWithMetaclass,
  kRecordField,     // describes a field to a class decorator
  kLazyField,       // a class attribute that loads its value when read from an instance
  kFieldDescriptor  // a native descriptor that reads the instance field `Call::field`
};

// A function or class. One with an entry is never followed into its source.
struct Call {
  Effect effect = Effect::kNone;
  std::string does;  // "runs a query"
  Role role = Role::kNone;
  Trait returns = Trait::kNone;
  std::string field;
};

// A method of an object whose class is not known, recognised by its name.
struct Method {
  Effect effect = Effect::kNone;
  std::string does;
  Role role = Role::kNone;
  Trait on = Trait::kNone;  // applies only to a receiver with this trait
  bool adds = false;        // puts its last argument into the receiver
  bool undoes = false;      // can take back an earlier change to the receiver
};

struct NativeClass {
  std::string name;
  std::vector<std::string> bases;
  std::vector<std::string> members;
  Trait trait = Trait::kNone;
  bool has_dict = false;
  bool is_open = false;                 // it has more members than those listed
  std::vector<std::string> repr_reads;  // attributes that its repr looks up on the instance
  bool repr_calls_str = false;

  [[nodiscard]] bool provides(std::string_view member) const {
    return std::ranges::find(members, member) != members.end();
  }
};

// A class decorator that generates `__repr__` from the class's fields.
struct Record {
  bool replaces_repr = false;   // even one that the class defines
  bool keeps_defaults = false;  // as class attributes
  bool slots = false;           // unless its `slots` argument says otherwise
};

}  // namespace reprlint::catalog
