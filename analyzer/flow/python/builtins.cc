#include "analyzer/flow/python/builtins.h"

#include <algorithm>
#include <bit>

#include "analyzer/flow/evidence/assumptions.h"
#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/state/junction.h"

namespace reprlint::flow {
namespace {

using Relation = Origin::Relation;

// Attributes.

Value call_getattr(Machine& m, const Arguments& arguments) {
  const auto name = exactly<Text>(arguments[1]);
  if (!name) {
    const Origin origin = origin_of(arguments[1]);
    const bool is_listed =
        origin.relation == Relation::kElement && arguments[0] == Value(m.subject);
    // With a `__getattr__`, the names may be the keys of the data.
    if (is_listed && !defines(*m.subject, "__getattr__")) note_names(m, origin);
    // A loop over the class's declarations comes to each of them.
    auto* instance = as<Instance>(arguments[0]);
    const Value link = instance != nullptr ? declared_link(m, *instance) : Value();
    return is_set(link) ? link : opaque_result(m, arguments);
  }
  const auto look_up = [&] { return get_attribute(m, arguments[0], *name); };
  if (arguments.size() < 3) return look_up();
  if (as<Unknown>(arguments[0]) && assume::marker_is_absent(*name)) {
    return exactly<bool>(arguments[2]) ? arguments[2] : look_up();
  }
  return try_except(m, "AttributeError", look_up, [&] { return arguments[2]; });
}

Value call_hasattr(Machine& m, const Arguments& arguments) {
  const auto name = exactly<Text>(arguments[1]);
  if (!name) return opaque_result(m, arguments);
  const auto look_up = [&]() -> Value {
    const auto* found = as<Unknown>(get_attribute(m, arguments[0], *name));
    auto* instance = as<Instance>(arguments[0]);
    if (auto* holder = as<Unknown>(arguments[0])) return ask(m, *holder, "has", *name);
    if (as<const model::External>(arguments[0])) return m.heap.unknown();
    if (found == nullptr || found->native_owner != nullptr) return true;
    if (is_set(found->receiver)) return m.heap.unknown(found->origin.derived());
    const bool is_assumed = instance != nullptr && instance->is_built &&
                            instance->cls->find(*name) == nullptr &&
                            find_key(instance->fields->items(), *name) == nullptr;
    return is_assumed ? is_field_set(m, *instance, *name) : Value(true);
  };
  return try_except(m, "AttributeError", look_up, [] { return Value(false); });
}

Value call_setattr(Machine& m, const Arguments& arguments) {
  const Value value = arguments.size() > 2 ? arguments[2] : Value();
  if (const auto name = exactly<Text>(arguments[1])) {
    set_attribute(m, arguments[0], *name, value);
  } else if (auto* instance = as<Instance>(arguments[0]); instance && is_set(arguments[1])) {
    insert(m, *instance->fields, arguments[1], value);
  }
  return None();
}

Value call_vars(Machine& m, const Arguments& arguments) {
  return arguments.size() == 1 ? get_attribute(m, arguments[0], "__dict__") : m.heap.unknown();
}

Value call_dir(Machine& m, const Arguments& arguments) {
  auto* instance = as<Instance>(arguments[0]);
  if (instance == nullptr) return opaque_result(m, arguments);
  if (const auto own = call_special(m, *instance, "__dir__")) return *own;
  if (!instance->is_built) return opaque_result(m, arguments);
  ItemsBuilder names(m, Container::kList);
  names.add_all(iterate(m, instance->fields));
  return names.finish();
}

Value call_super(Machine& m, const Arguments& arguments) {
  if (arguments.size() == 2) {
    return m.heap.make(Super{arguments[1], as<const model::Class>(arguments[0])});
  }
  return m.heap.make(Super{m.frame->arguments[0], m.frame->owner});
}

template <Descriptor::Kind kind>
Value call_descriptor(Machine& m, const Arguments& arguments) {
  const Value getter = arguments.size() > 0 ? arguments[0] : arguments.keyword("fget");
  const Value setter = arguments.size() > 1 ? arguments[1] : arguments.keyword("fset");
  return m.heap.make(Descriptor{kind, getter, is_none(setter) ? Value() : setter});
}

// Types.

const model::Class* class_of(const Machine& m, const Value& value) {
  if (const auto* instance = as<Instance>(value)) return instance->cls;
  if (exactly<Text>(value)) return &m.builtin_class("str");
  if (exactly<Int>(value)) return &m.builtin_class("int");
  if (exactly<bool>(value)) return &m.builtin_class("bool");
  if (as<const model::Class>(value)) return &m.builtin_class("type");
  if (is_none(value)) return &m.builtin_class("NoneType");
  if (as<Slice>(value)) return &m.builtin_class("slice");
  if (as<Closure>(value)) return &m.builtin_class("function");
  const auto* collection = as<Collection>(value);
  if (collection == nullptr) return nullptr;
  switch (collection->container) {
    case Container::kTuple:
      return &m.builtin_class("tuple");
    case Container::kList:
      return &m.builtin_class("list");
    case Container::kDict:
      return &m.builtin_class("dict");
    default:
      return nullptr;
  }
}

// An index is no slice, and a stream that was just opened is no path.
bool is_surely_not(const Machine& m, const Unknown& value, const Value& cls) {
  if (value.trait == Trait::kNumber) return cls == Value(&m.builtin_class("slice"));
  return value.trait == Trait::kIterator && value.origin.field == nullptr &&
         cls == Value(&m.builtin_class("str"));
}

Value call_isinstance(Machine& m, const Arguments& arguments) {
  if (auto* unknown = as<Unknown>(arguments[0])) {
    if (is_surely_not(m, *unknown, arguments[1])) return false;
    return ask(m, *unknown, "isinstance", arguments[1]);
  }
  const model::Class* cls = class_of(m, arguments[0]);
  const std::optional<bool> answer =
      cls != nullptr ? is_subclass(*cls, arguments[1]) : std::nullopt;
  // Before it says no, CPython asks the object for its `__class__`.
  if (answer != true && as<Instance>(arguments[0])) {
    const auto ask_object = [&] { return get_attribute(m, arguments[0], "__class__"); };
    try_except(m, "AttributeError", ask_object, [] { return Value(); });
  }
  return answer ? Value(*answer) : m.heap.unknown();
}

Value call_issubclass(Machine& m, const Arguments& arguments) {
  const auto* cls = as<const model::Class>(arguments[0]);
  const std::optional<bool> answer =
      cls != nullptr ? is_subclass(*cls, arguments[1]) : std::nullopt;
  return answer ? Value(*answer) : opaque_result(m, arguments);
}

Value call_type(Machine& m, const Arguments& arguments) {
  const model::Class* cls = arguments.size() == 1 ? class_of(m, arguments[0]) : nullptr;
  if (cls == nullptr || as<const model::Class>(arguments[0])) return opaque_result(m, arguments);
  return cls;
}

Value call_callable(Machine& m, const Arguments& arguments) {
  if (auto* unknown = as<Unknown>(arguments[0])) return ask(m, *unknown, "callable");
  if (const auto* instance = as<Instance>(arguments[0])) return defines(*instance, "__call__");
  return !is_constant(arguments[0]) && as<Collection>(arguments[0]) == nullptr;
}

Value call_id(Machine& m, const Arguments& arguments) {
  const auto* instance = as<Instance>(arguments[0]);
  return instance != nullptr ? Value(std::bit_cast<Int>(instance)) : opaque_result(m, arguments);
}

Value convert(Machine& m, const Arguments& arguments, Text method) {
  auto* instance = as<Instance>(arguments[0]);
  const auto own = instance != nullptr ? call_special(m, *instance, method) : std::nullopt;
  const Origin origin = origin_of(own.value_or(arguments[0]));
  const bool keeps_meaning =
      origin.relation == Relation::kLength || origin.relation == Relation::kPart;
  return m.heap.unknown(keeps_meaning ? origin : origin.derived(), Trait::kNumber);
}

Value call_bool(Machine& m, const Arguments& arguments) {
  const Value truth = arguments.size() > 0 ? truth_of(m, arguments[0]) : false;
  // An unknown stands for its own truth, but `bool(self.password)` shows none of the password.
  return quotes_of(truth).empty() ? truth : negate(m, negate(m, truth));
}

Value call_bytes(Machine& m, const Arguments& arguments) {
  const auto* source = as<Unknown>(arguments[0]);
  const bool is_copy = source != nullptr && source->origin.relation >= Relation::kItems &&
                       (source->trait == Trait::kBytes || source->trait == Trait::kCollection);
  return is_copy ? m.heap.unknown(source->origin.as(Relation::kItems), Trait::kBytes)
                 : opaque_result(m, arguments);
}

// Iteration.

template <Container container>
Value call_container(Machine& m, const Arguments& arguments) {
  ItemsBuilder items(m, container);
  if (container == Container::kDict) {
    if (is_set(arguments[0])) items.add_pairs(arguments[0]);
    for (const Keyword& keyword : arguments.keywords) items.add(keyword.name, keyword.value);
    note_visit(m, items.items()->grows_with);
  } else if (is_set(arguments[0])) {
    items.add_all(visit_all(m, arguments[0]));
  }
  return items.finish();
}

// Sorting and reversing lose the order, which a test on a position would need.
Value reorder(Machine& m, const Items& items) {
  auto* any = as<Collection>(first_items(m, items));
  const Items* kept = items.known.size() > 1 && items.is_complete() ? &any->items() : &items;
  return m.heap.collection(Container::kList,
                           m.heap.items(kept->known, kept->rest, items.grows_with));
}

Value call_iter(Machine& m, const Arguments& arguments) {
  return m.heap.collection(Container::kGenerator, m.heap.make(iterate(m, arguments[0])));
}

Value call_next(Machine& m, const Arguments& arguments) {
  if (auto* instance = as<Instance>(arguments[0])) {
    if (const auto own = call_special(m, *instance, "__next__")) return *own;
  }
  if (auto* unknown = as<Unknown>(arguments[0])) follow_special(m, *unknown, {"__next__"});
  note_consumption(m, origin_of(arguments[0]));
  if (as<Generator>(arguments[0])) iterate(m, arguments[0]);
  return opaque_result(m, arguments);
}

Value call_enumerate(Machine& m, const Arguments& arguments) {
  const Items& items = iterate(m, arguments[0]);
  return map_items(m, items, [&](const Value& item) {
    return m.heap.tuple({m.heap.unknown(origin_of(item).derived(), Trait::kNumber), item});
  });
}

Value call_zip(Machine& m, const Arguments& arguments) {
  std::vector<Value> row;
  Origin grows_with;
  bool is_bounded = false;
  for (const Value& argument : arguments.positional) {
    const Items& items = iterate(m, argument);
    row.push_back(as<Collection>(first_items(m, items))->items().rest);
    if (!is_set(row.back())) return m.heap.collection(Container::kGenerator);
    is_bounded |= !items.grows_with.is_data();
    if (!grows_with.is_data()) grows_with = items.grows_with;
  }
  Items* rows = m.heap.items({}, m.heap.tuple(row), is_bounded ? Origin{} : grows_with);
  return m.heap.collection(Container::kGenerator, rows);
}

Value call_map(Machine& m, const Arguments& arguments) {
  if (arguments.size() != 2) return opaque_result(m, arguments);
  return map_items(m, iterate(m, arguments[1]),
                   [&](const Value& item) { return call(m, arguments[0], {item}); });
}

Value call_filter(Machine& m, const Arguments& arguments) {
  const Items& items = iterate(m, arguments[1]);
  const Value any = as<Collection>(first_items(m, items))->items().rest;
  return m.heap.collection(Container::kGenerator, m.heap.items({}, any, items.grows_with));
}

Value call_range(Machine& m, const Arguments& arguments) {
  constexpr Int kMaxListed = 8;
  const Value stop = arguments[arguments.size() > 1 ? 1 : 0];
  ItemsBuilder numbers(m, Container::kGenerator);
  if (arguments.size() == 1 && exactly<Int>(stop).value_or(kMaxListed + 1) <= kMaxListed) {
    for (Int i = 0; i < *exactly<Int>(stop); ++i) numbers.add(i);
    return numbers.finish();
  }
  const Origin size = origin_of(stop);
  // `range(n - 3, n)` is short, however large `n` is.
  const bool is_bounded = size.relation == Relation::kPart ||
                          (arguments.size() > 1 && origin_of(arguments[0]).is_data());
  const Origin grows_with = size.relation == Relation::kLength ? size : size.derived();
  numbers.add_all(
      {{}, m.heap.unknown(size.derived(), Trait::kNumber), is_bounded ? Origin{} : grows_with});
  return numbers.finish();
}

Value call_reduction(Machine& m, const Arguments& arguments) {
  const Items& items = visit_all(m, arguments[0]);
  const Origin origin = items.grows_with.is_data() ? items.grows_with : origin_of(items.rest);
  return m.heap.unknown(origin.as(Relation::kPart));
}

template <bool is_any>
Value call_any_or_all(Machine& m, const Arguments& arguments) {
  // It may stop at the first item, so it is no visit to them all.
  const Items& items = iterate(m, arguments[0]);
  bool is_settled = items.is_complete();
  Origin origin = origin_of(items.rest);
  for (const Item& item : items.known) {
    const Value truth = truth_of(m, item.value);
    if (truth == Value(is_any)) return is_any;
    is_settled &= as<Unknown>(truth) == nullptr;
    if (!origin.is_data()) origin = origin_of(truth);
  }
  return is_settled ? Value(!is_any) : m.heap.unknown(origin.derived());
}

Value call_min(Machine& m, const Arguments& arguments) {
  if (arguments.size() < 2) return call_reduction(m, arguments);
  return m.heap.unknown(opaque_result(m, arguments)->origin.as(Relation::kPart), Trait::kNumber);
}

Value call_max(Machine& m, const Arguments& arguments) {
  return arguments.size() < 2 ? call_reduction(m, arguments) : opaque_result(m, arguments);
}

using Builtin = Value (*)(Machine&, const Arguments&);
using Args = const Arguments&;

const TextMap<Text, Builtin>& builtins() {
  static const TextMap<Text, Builtin> kBuiltins = {
      {"all", call_any_or_all<false>},
      {"any", call_any_or_all<true>},
      {"ascii", [](Machine& m, Args a) { return interpolate(m, a[0], 'r', false); }},
      {"bool", call_bool},
      {"bytes", call_bytes},
      {"callable", call_callable},
      {"classmethod", call_descriptor<Descriptor::Kind::kClassMethod>},
      {"delattr", call_setattr},
      {"dict", call_container<Container::kDict>},
      {"dir", call_dir},
      {"enumerate", call_enumerate},
      {"filter", call_filter},
      {"float", [](Machine& m, Args a) { return convert(m, a, "__float__"); }},
      {"format", [](Machine& m, Args a) { return interpolate(m, a[0], 0, a.size() > 1); }},
      {"frozenset", call_container<Container::kSet>},
      {"getattr", call_getattr},
      {"globals", [](Machine& m, Args) -> Value { return globals_of(m, *m.frame->site.module); }},
      {"hasattr", call_hasattr},
      {"hash", [](Machine& m, Args a) { return convert(m, a, "__hash__"); }},
      {"id", call_id},
      {"int", [](Machine& m, Args a) { return convert(m, a, "__int__"); }},
      {"isinstance", call_isinstance},
      {"issubclass", call_issubclass},
      {"iter", call_iter},
      {"len", [](Machine& m, Args a) { return length(m, a[0]); }},
      {"list", call_container<Container::kList>},
      {"map", call_map},
      {"max", call_max},
      {"min", call_min},
      {"next", call_next},
      {"property", call_descriptor<Descriptor::Kind::kProperty>},
      {"range", call_range},
      {"repr", [](Machine& m, Args a) { return interpolate(m, a[0], 'r', false); }},
      {"reversed", [](Machine& m, Args a) { return reorder(m, iterate(m, a[0])); }},
      {"set", call_container<Container::kSet>},
      {"setattr", call_setattr},
      {"sorted", [](Machine& m, Args a) { return reorder(m, visit_all(m, a[0])); }},
      {"staticmethod", call_descriptor<Descriptor::Kind::kStaticMethod>},
      {"str", [](Machine& m, Args a) { return interpolate(m, a[0], 's', false); }},
      {"sum", call_reduction},
      {"super", call_super},
      {"tuple", call_container<Container::kTuple>},
      {"type", call_type},
      {"vars", call_vars},
      {"zip", call_zip},
  };
  return kBuiltins;
}

}  // namespace

std::optional<bool> is_subclass(const model::Class& cls, const Value& bases, int depth_left) {
  if (const auto* several = as<Collection>(bases); several != nullptr && depth_left > 0) {
    std::optional<bool> answer = is_complete(*several) ? std::optional(false) : std::nullopt;
    for (const Item& item : several->items().known) {
      const std::optional<bool> one = is_subclass(cls, item.value, depth_left - 1);
      if (one == true) return true;
      if (!one) answer.reset();
    }
    return answer;
  }
  const auto* base = as<const model::Class>(bases);
  if (base != nullptr && cls.derives_from(*base)) return true;
  if (cls.short_name() == "NoneType") return false;
  if (base == nullptr || base->find("__subclasshook__")->owner->source() != nullptr) return {};
  return false;
}

std::optional<Value> call_builtin(Machine& m, Text name, const Arguments& arguments) {
  constexpr Text kPrefix = "builtins.";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  const auto found = builtins().find(name.substr(kPrefix.size()));
  if (found == builtins().end()) return std::nullopt;
  return found->second(m, arguments);
}

}  // namespace reprlint::flow
