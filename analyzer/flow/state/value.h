// The values of abstract execution: exact where the source settles them, Unknown elsewhere.
// Everything they point to lives in the arena of one walk, and is never destroyed.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analyzer/fields/survey.h"
#include "analyzer/flow/state/tagged.h"
#include "analyzer/model/class.h"
#include "analyzer/model/module.h"

namespace reprlint::flow {

using catalog::Trait;
using syntax::Container;

struct Bound;
struct Closure;
struct Collection;
struct Descriptor;
struct Frame;
struct Generator;
struct Instance;
struct Items;
struct Slice;
struct Super;
struct Unknown;

// No value: a variable that was not assigned, or the result of something that did not return.
struct Unset {};
using None = std::nullptr_t;
using Int = std::int64_t;
using Text = std::string_view;

using Value = Tagged<Unset, None, bool, Int, Text, Unknown*, Instance*, Collection*, Items*,
                     Closure*, Bound*, Descriptor*, Generator*, Slice*, Super*, const model::Class*,
                     const model::Module*, const model::External*>;

// The object that the value points to, or null if it is something else.
template <typename T>
T* as(const Value& value) {
  return value.holds<T*>() ? value.held<T*>() : nullptr;
}

template <typename T>
std::optional<T> exactly(const Value& value) {
  return value.holds<T>() ? std::optional<T>(value.held<T>()) : std::nullopt;
}

inline bool is_set(const Value& value) { return !value.holds<Unset>(); }
inline bool is_none(const Value& value) { return value.holds<None>(); }
inline bool is_constant(const Value& value) {
  return is_none(value) || exactly<bool>(value) || exactly<Int>(value) || exactly<Text>(value);
}

// The name that a failing lookup asks for. Nothing has it, not even an Unknown.
inline constexpr Text kMissingName = "no_such_attribute";
inline constexpr Text kMissingDunder = "__no_such_attribute__";

inline bool is_missing_name(const Value& value) {
  return exactly<Text>(value).value_or("").find(kMissingName) != Text::npos;
}

// A mutable place. Write it through the Store, which keeps a value for each path.
struct Cell {
  enum class Use : std::uint8_t {
    kVariable,
    kBelief,  // the outcome that this path assumed for a test: true, false or Unset
    kDead,    // a local of a finished call
  };
  Value value;
  Use use = Use::kVariable;
  std::uint32_t last_merge = 0;
  std::uint32_t merge_index = 0;
};

// How a value relates to the data of the subject, the instance under examination.
struct Origin {
  enum class Relation : std::uint8_t {
    kNone,     // not at all: it is unknown only because the analysis lost track
    kDerived,  // computed from the data somehow
    kPart,     // a bounded part of the items at `path`, or a number with a bound
    kElement,  // one of the items at `path`
    kLength,   // the number of items at `path`
    kItems,    // a copy or a view of the items at `path`
    kIs,       // the very object at `path`
  };
  Relation relation = Relation::kNone;
  Text path;                             // attribute names from the subject: "", "rows", "a.b"
  const fields::Field* field = nullptr;  // the survey of the last of them, if its class is known

  [[nodiscard]] bool is_data() const { return relation != Relation::kNone; }
  [[nodiscard]] Origin as(Relation other) const {
    return is_data() ? Origin{other, path, field} : Origin{};
  }
  [[nodiscard]] Origin derived() const { return is_data() ? Origin{Relation::kDerived} : Origin{}; }
};

// A test made on an Unknown, remembered so that one path always gives it the same answer.
struct Question {
  Text about;
  Value operand;
  Cell answer;
  Question* next;
};

// An annotation that has not been read yet, as that may mean reading other modules.
struct Annotation {
  const syntax::Expr* expr;
  const Closure* function;
};

// A credential whose whole value is in an Unknown: `self.password`, or `f"{self.password}!"`.
struct Quote {
  Text path;                     // "password", or `options["password"]`
  const fields::Type* type;      // what the source says that it is; may be null
  const Frame* frame = nullptr;  // where it was made into text; null until then
  syntax::Span at;
};

using Quotes = std::span<const Quote>;

struct Unknown {
  Origin origin;
  Trait trait = Trait::kNone;
  Value likely;  // what it is on some paths, if that is worth following

  // What the source says that it is. The last two are worked out from the first two, when needed.
  const Annotation* annotation = nullptr;
  const fields::Type* type = nullptr;
  Text library_type;                 // a name under which the catalog may describe its methods
  std::span<const Value> instances;  // one of each class that it may have
  bool is_resolved = false;

  // If it was read as an attribute, and so may be a method: of what, and under which name.
  Value receiver;
  Text name;
  const model::Class* native_owner = nullptr;
  bool is_method_of_several = false;  // it is a method of some of the receiver's classes

  Instance* holder = nullptr;  // if it is a field that the walk has assumed: whose
  Quotes quotes;

  bool quotes_missing_name = false;  // it is text that holds that name
  bool has_missing_key = false;      // the walk has stored an item under that name, on some path
  const catalog::Method* result_of = nullptr;  // which applies if it is then used in some way

  // If it was cut or pieced together from some text or sequence: that, and how much is left.
  enum class Share : std::uint8_t { kSome, kNearlyAll, kFew };
  const Unknown* cut_from = nullptr;
  Share share = Share::kSome;

  Text asked_as;          // the attribute or method that last gave it
  Cell* truth = nullptr;  // made when first tested
  bool is_negated = false;
  Question* questions = nullptr;

  // What the current path has taken its truth to be.
  [[nodiscard]] std::optional<bool> believed() const {
    const auto belief = truth != nullptr ? exactly<bool>(truth->value) : std::nullopt;
    return belief ? std::optional(*belief != is_negated) : std::nullopt;
  }
};

inline Quotes quotes_of(const Value& value) {
  return as<Unknown>(value) ? as<Unknown>(value)->quotes : Quotes();
}

// Whether the current path has found it to be false or None, or to be neither. Nothing if untested.
std::optional<bool> is_known_empty(const Unknown& unknown);

// Whether the container is sure to have no item under the key.
inline bool lacks_key(const Value& container, const Value& key) {
  return is_missing_name(key) &&
         !(as<Unknown>(container) && as<Unknown>(container)->has_missing_key);
}

inline bool quotes_missing_name(const Value& value) {
  return as<Unknown>(value) ? as<Unknown>(value)->quotes_missing_name : is_missing_name(value);
}

struct Item {
  Value key;  // Unset in a sequence
  Value value;
};

// The contents of a collection at one moment.
struct Items {
  std::span<const Item> known;
  Value rest;         // stands for any further values; Unset if there are none
  Origin grows_with;  // the data that decides how many there are, if any does

  [[nodiscard]] bool is_complete() const { return !is_set(rest); }
};

struct Collection {
  Container container;
  Cell contents;              // Items
  Instance* owner = nullptr;  // if this is an instance's `__dict__`
  bool is_shared = false;     // it existed before the walk
  bool is_being_formatted = false;

  [[nodiscard]] const Items& items() const { return *contents.value.held<Items*>(); }
};

struct Instance {
  const model::Class* cls;
  Collection* fields;
  Value contents;  // what a native base such as `dict` holds
  Origin origin;
  // Its history is unknown, so it may have fields that `fields` lacks. Otherwise that is all.
  bool is_built = false;
  bool is_partner = false;     // it stands at the far end of a fields::Link
  bool holds_subject = false;  // it was made from the subject or its data
  bool is_being_formatted = false;
  bool is_being_shown = false;  // by the subject, which holds it
  int calls_before = 0;         // the number of calls made before it was
  std::pmr::vector<Item> assumed_fields;
};

struct Closure {
  const syntax::Function* function;
  model::Site site;           // where it was defined
  const model::Class* owner;  // for `super()` and private names; may be null
  Frame* enclosing;           // may be null
  Collection* attributes;
  const catalog::Call* entry = nullptr;
  bool guards_reentry = false;       // as `reprlib.recursive_repr` does
  bool has_unknown_wrapper = false;  // a decorator made something unknown of it
  bool is_context_manager = false;   // a generator that is a context manager
};

struct Keyword {
  Text name;
  Value value;
};

struct Arguments {
  std::span<const Value> positional;
  std::span<const Keyword> keywords;
  Value more;  // stands for those of a `*` or `**` whose contents are unknown

  [[nodiscard]] std::size_t size() const { return positional.size(); }
  Value operator[](std::size_t index) const { return index < size() ? positional[index] : more; }
  [[nodiscard]] Value keyword(Text name) const;
  [[nodiscard]] Arguments drop_first() const;
};

// A callable with leading arguments supplied: a bound method or a partial.
struct Bound {
  Value callee;
  Arguments arguments;
};

struct Descriptor {
  enum class Kind : std::uint8_t {
    kProperty,
    kCachedProperty,
    kClassMethod,
    kStaticMethod,
    kNative,  // the catalog describes it
  };
  Kind kind;
  Value getter;
  Value setter;
  const catalog::Call* entry = nullptr;
  bool loads = true;  // false for a relation that comes with its row
};

// A call to a generator function, whose body runs when it is first iterated.
struct Generator {
  Frame* frame;
  Value yielded;
};

struct Slice {
  Value lower;  // each is None if absent
  Value upper;
  Value step;
};

struct Super {
  Value self;
  const model::Class* after;
};

bool are_equal_tuples(const Collection& a, const Collection& b, int depth_left = 2);

// Whether the two are certainly the same object or equal constants. Tuples compare by contents.
inline bool same(const Value& a, const Value& b) {
  return a == b || (a.holds<Collection*>() && b.holds<Collection*>() &&
                    are_equal_tuples(*a.held<Collection*>(), *b.held<Collection*>()));
}

// Where an Unknown, an instance or a collection came from.
Origin origin_of(const Value& value);

}  // namespace reprlint::flow
