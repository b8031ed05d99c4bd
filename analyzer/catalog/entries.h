// What the catalog can say about a name. docs/catalog.md gives the TOML spelling of each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprlint::catalog {

enum class Effect : std::uint8_t { kNone, kIo, kBlocks, kConsumes, kMutates, kImports };

// What kind of thing a value is, where that matters and its class is not followed.
enum class Trait : std::uint8_t {
  kNone,
  kBytes,
  kText,
  kNumber,
  kTuple,       // its length is part of its meaning, and does not grow with the data
  kCollection,  // a list, dict or set that may grow
  kIterator,
  kLock,  // not reentrant
  kWeakref,
  kReentrantLock,
  kSharedLock,  // a reentrant one that a module or a class holds for all its users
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
  kRecordField,      // describes a field to a class decorator
  kLazyField,        // a class attribute that loads its value when read from an instance
  kFieldDescriptor,  // a native descriptor that reads the instance field `Call::field`
  kDecorator,        // wraps the callable that it is given, or else takes options
  kCopy,
  kIsFunction,
  kInterface,      // a class that, in an annotation, tells nothing that can be followed
  kProperty,       // not a callable: reading the attribute has the effect
  kComputedField,  // a property that a generated repr shows
  kBaseHolder,     // an object whose attribute is a base, made from the keyword `Call::field`
  kClassByName,    // returns the class that its strings name, in the module `Call::field`
  kSameText,       // a method that returns its receiver's text, or nearly all of it
};

// What the analysis takes for granted about a value because of its name.
enum class Assumption : std::uint8_t {
  kShapeIsShort,
  kTokenIsShort,
  kConstantIsDeclared,
  kClimbIsShort,
  kLinkLeadsBack,
  kPolledIsReady,
  kReferenceIsWeak,
  kIsCredential,
  kIsCredentialInLogin,
  kBelongsToLogin,
  kIsNoCredential,
  kDescribesNoCredential,
  kIsResource,
  kIsTestOrVendored,
};
inline constexpr std::size_t kAssumptions = 14;

// A function or class. One with an entry is never followed into its source.
struct Call {
  Effect effect = Effect::kNone;
  std::string does;  // "runs a query"
  Role role = Role::kNone;
  Trait returns = Trait::kNone;
  std::string field;
  std::string gives;                // the library's type of the result: "sqlalchemy.orm.Query"
  std::vector<std::string> unless;  // "lazy=joined": given that, a lazy field loads nothing
  bool may_label = false;           // a lazy field that a `__str__` is expected to load
  bool is_minor = false;            // its effect leaves the program as it was, and is only a note
};

// A method of an object whose class is not known, recognised by its name.
struct Method {
  Effect effect = Effect::kNone;
  std::string does;
  Role role = Role::kNone;
  Trait on = Trait::kNone;  // applies only to a receiver with this trait
  bool adds = false;        // puts its last argument into the receiver
  bool undoes = false;      // can take back an earlier change to the receiver
  bool is_minor = false;    // as for a Call
  bool is_bare = false;     // applies only to a call with no positional argument
  Trait returns = Trait::kNone;
  std::string gives;

  // If either is given, it applies only to a call with one of these keywords, or one whose result
  // is asked for one of these attributes.
  std::vector<std::string> keywords;
  std::vector<std::string> result_has;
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

// A class decorator, or a base, that makes a record of the fields in a class's body.
struct Record {
  bool replaces_repr = false;   // even one that the class defines
  bool keeps_defaults = false;  // as class attributes
  bool slots = false;           // unless its `slots` argument says otherwise
  bool is_base = false;
  bool needs_marks = false;      // an annotation alone makes no field, unless `auto_attribs` is on
  bool obeys_repr_flag = false;  // `repr=True` replaces a repr, and `auto_detect` keeps one
  bool sets_all_fields = false;  // as it allocates an instance, and it generates no repr
  // If there are any, the repr is the base's own: it shows only the fields that are set, and a
  // subclass that defines one of these methods takes it over.
  std::vector<std::string> repr_hooks;
  std::string field_function;  // "dataclasses.field", which takes `repr=False`; may be empty
};

}  // namespace reprlint::catalog
