#include "analyzer/flow/python/collections.h"

#include <algorithm>
#include <ranges>

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/python/modules.h"
#include "analyzer/flow/python/quotes.h"
#include "analyzer/flow/state/junction.h"

namespace reprlint::flow {
namespace {

using Relation = Origin::Relation;

constexpr std::size_t kMaxKnownItems = 256;

// Whether comparing it with another such value settles the matter.
bool is_definite(const Value& value) {
  return is_constant(value) || as<Instance>(value) || as<const model::Class>(value);
}

const Value& compared_part(const Item& item) { return is_set(item.key) ? item.key : item.value; }

Value collection_contains(Machine& m, const Collection& collection, const Value& element) {
  const Items& items = collection.items();
  const auto name = exactly<Text>(element);
  if (std::ranges::any_of(items.known, [&](auto& i) { return same(compared_part(i), element); })) {
    return true;
  }
  if (is_missing_name(element)) {
    for (const Item& item : items.known) {
      const auto other = exactly<Text>(compared_part(item));
      if (other) m.notes.names_compared.push_back(*other);
    }
    return false;
  }
  if (collection.owner != nullptr && collection.owner->is_built && name) {
    return is_field_set(m, *collection.owner, *name);
  }
  if (collection.owner != nullptr && name) note_read(m, *collection.owner, *name);
  // A registry that others fill is unlikely to hold the name of a blank instance's own field.
  if (name && collection.is_shared && m.subject != nullptr && !m.subject->is_built) return false;
  // What has no source is not a class that has.
  const auto* cls = as<const model::Class>(element);
  const auto differs = [&](const Value& other) {
    return is_definite(other) || (cls && cls->source() && as<const model::External>(other));
  };
  const bool are_definite = std::ranges::all_of(items.known, differs, compared_part);
  if (is_complete(collection) && (items.known.empty() || (are_definite && is_definite(element)))) {
    return false;
  }
  const Origin origin = origin_of(element).is_data() ? origin_of(element) : origin_of(items.rest);
  return m.heap.unknown(origin.derived());
}

// The start and end that a slice selects from `size` things, if they are settled.
std::optional<std::pair<std::size_t, std::size_t>> bounds(const Slice& slice, std::size_t size) {
  const auto clamp = [&](const Value& bound, std::size_t absent) -> std::optional<std::size_t> {
    if (is_none(bound)) return absent;
    const auto index = exactly<Int>(bound);
    if (!index) return std::nullopt;
    const auto limit = static_cast<Int>(size);
    return static_cast<std::size_t>(std::clamp<Int>(*index + (*index < 0 ? limit : 0), 0, limit));
  };
  const auto first = clamp(slice.lower, 0);
  const auto last = clamp(slice.upper, size);
  if (!first || !last || !is_none(slice.step)) return std::nullopt;
  return std::pair(*first, std::max(*first, *last));
}

// `[1:]`, `[:-1]` and `[::-1]` keep all but a few.
bool keeps_most(const Slice& slice) {
  const bool from_start = is_none(slice.lower) || exactly<Int>(slice.lower).value_or(-1) >= 0;
  const bool to_end = is_none(slice.upper) || exactly<Int>(slice.upper).value_or(0) < 0;
  return from_start && to_end;
}

std::optional<std::size_t> position(const Value& index, std::size_t size) {
  const auto number = exactly<Int>(index);
  if (!number) return std::nullopt;
  const Int at = *number + (*number < 0 ? static_cast<Int>(size) : 0);
  return at >= 0 && at < static_cast<Int>(size) ? std::optional<std::size_t>(at) : std::nullopt;
}

Value any_value(Machine& m, const Items& items) {
  const bool is_data = origin_of(items.rest).is_data();
  if (items.known.empty() && is_set(items.rest)) return items.rest;
  return m.heap.unknown(is_data ? origin_of(items.rest).derived() : Origin{});
}

Value get_from_text(Machine& m, Text text, const Value& index) {
  if (const auto at = position(index, text.size())) return text.substr(*at, 1);
  const auto range = as<Slice>(index) ? bounds(*as<Slice>(index), text.size()) : std::nullopt;
  if (range) return text.substr(range->first, range->second - range->first);
  return m.heap.unknown({}, Trait::kText);
}

Value get_from_sequence(Machine& m, const Collection& sequence, const Value& index) {
  const Items& items = sequence.items();
  const Slice* slice = as<Slice>(index);
  if (slice == nullptr) {
    const bool is_settled = items.is_complete() || exactly<Int>(index).value_or(-1) >= 0;
    const auto at = is_settled ? position(index, items.known.size()) : std::nullopt;
    return at ? items.known[*at].value : any_value(m, items);
  }
  const auto range = items.is_complete() ? bounds(*slice, items.known.size()) : std::nullopt;
  Items* part =
      range
          ? m.heap.items(items.known.subspan(range->first, range->second - range->first))
          : m.heap.items({}, any_value(m, items), keeps_most(*slice) ? items.grows_with : Origin{});
  return m.heap.collection(sequence.container, part);
}

Value get_from_dict(Machine& m, const Collection& dict, const Value& key) {
  if (const Item* item = find_key(dict.items(), key)) return item->value;
  const auto name = exactly<Text>(key);
  if (dict.owner != nullptr && name) note_read(m, *dict.owner, *name, !dict.owner->is_built);
  if (collection_contains(m, dict, key) == Value(false)) return m.raise("KeyError");
  ++m.opaque_operations;
  if (dict.owner != nullptr && dict.owner->is_built && name) {
    return assumed_field(m, *dict.owner, *name);
  }
  return any_value(m, dict.items());
}

Value slice_unknown(Machine& m, Unknown& whole, const Slice& slice) {
  constexpr Int kFew = 1000;  // CPython's limit of recursion
  const bool keeps_all = keeps_most(slice);
  const bool is_listed = whole.origin.relation >= Relation::kItems;
  Unknown* part =
      is_listed ? m.heap.unknown(whole.origin.as(keeps_all ? Relation::kItems : Relation::kPart),
                                 whole.trait)
                : m.heap.unknown(whole.origin);
  if (candidates(m, whole).empty()) part->type = whole.type;
  part->library_type = whole.library_type;
  part->cut_from = &whole;
  if (keeps_all) {
    part->share = Unknown::Share::kNearlyAll;
    // `text[:-2]` drops a last comma, but `self.card[12:]` may be the last four digits.
    if (!whole.quotes.empty() && whole.quotes.front().frame != nullptr) part->quotes = whole.quotes;
  } else if (exactly<Int>(slice.upper).value_or(kFew) < kFew) {
    part->share = Unknown::Share::kFew;
  }
  return part;
}

Value get_from_unknown(Machine& m, Unknown& unknown, const Value& index) {
  note_search(m, unknown.origin);
  if (lacks_key(&unknown, index)) {
    note_names(m, unknown.origin);
    if (unknown.type == nullptr || !unknown.type->has_every_key) return m.raise("KeyError");
  }
  ++m.opaque_operations;
  if (const Slice* slice = as<Slice>(index)) return slice_unknown(m, unknown, *slice);
  note_library_effect(m, unknown, "__getitem__");
  return quote_item(m, element_of(m, unknown.origin, item_type(m, unknown)), unknown.origin, index);
}

// What has `keys()` is copied as a mapping is.
const Items& pairs_of(Machine& m, const Value& mapping) {
  const auto read = [&](const Value& object) -> Value {
    const auto* instance = as<Instance>(object);
    if (instance == nullptr || is_set(instance->contents) || !defines(*instance, "keys")) {
      return m.heap.make(iterate(m, object));
    }
    const Items& keys = iterate(m, call(m, get_attribute(m, object, "keys"), Arguments{}));
    for_each(m, keys, [&](const Value& key) { get_item(m, object, key); });
    return m.heap.items({}, m.heap.unknown(), keys.grows_with);
  };
  auto* unknown = as<Unknown>(mapping);
  const bool is_typed =
      unknown != nullptr && unknown->trait == Trait::kNone && !candidates(m, *unknown).empty();
  const Items* items = as<Items>(
      is_typed ? follow(m, *unknown, m.heap.items({}, m.heap.unknown()), read) : read(mapping));
  return items != nullptr ? *items : *m.heap.items();
}

}  // namespace

bool is_complete(const Collection& collection) {
  return collection.items().is_complete() && !(collection.owner && collection.owner->is_built);
}

const Item* find_key(const Items& items, const Value& key) {
  const auto found = std::ranges::find_if(items.known, [&](auto& i) { return same(i.key, key); });
  return found != items.known.end() ? &*found : nullptr;
}

ItemsBuilder::ItemsBuilder(Machine& m, Container container, const Items& start)
    : m_(&m), container_(container), rest_(start.rest), grows_with_(start.grows_with) {
  known_.reserve(start.known.size() + 4);
  known_.assign(start.known.begin(), start.known.end());
}

void ItemsBuilder::add(const Value& key, const Value& value) {
  if (is_keyed()) std::erase_if(known_, [&](const Item& item) { return same(item.key, key); });
  if (!is_set(value)) return;
  // In a sequence, what follows unknown items has an unknown position.
  if (known_.size() < kMaxKnownItems && (is_keyed() || !is_set(rest_))) {
    known_.push_back({key, value});
  } else {
    rest_ = m_->heap.join(rest_, value, false);
  }
}

void ItemsBuilder::add_all(const Items& items) {
  for (const Item& item : items.known) add(item.value);
  rest_ = m_->heap.join(rest_, items.rest, false);
  if (items.grows_with.is_data()) grows_with_ = items.grows_with;
}

void ItemsBuilder::add_pairs(const Value& mapping) {
  const auto* dict = as<Collection>(mapping);
  if (dict == nullptr || dict->container != Container::kDict) {
    const Items& pairs = pairs_of(*m_, mapping);
    if (pairs.known.empty() && pairs.is_complete()) return;
    return add_all({{}, m_->heap.unknown(origin_of(mapping).derived()), pairs.grows_with});
  }
  for (const Item& item : items_to_visit(*m_, *dict).known) add(item.key, item.value);
  if (is_complete(*dict)) return;
  add_all({{}, m_->heap.unknown(origin_of(mapping)), dict->items().grows_with});
}

Collection* copy_of(Machine& m, const Collection& collection) {
  const Items& items = items_to_visit(m, collection);
  // A built instance has more fields than the walk has seen.
  const bool has_more = items.is_complete() && !is_complete(collection);
  const Value rest = has_more ? m.heap.unknown(origin_of(collection.owner).derived()) : items.rest;
  return m.heap.collection(collection.container, m.heap.items(items.known, rest, items.grows_with));
}

void update(Machine& m, Collection& collection, Items* contents) {
  if (!m.is_live()) return;
  if (collection.is_shared) ++m.outer_changes;
  m.store.set(collection.contents, contents);
}

void insert(Machine& m, Collection& collection, const Value& key, const Value& value) {
  if (!m.is_live()) return;
  m.accumulations += is_set(key) ? 0 : 1;
  ItemsBuilder items(m, collection.container, collection.items());
  is_set(key) ? items.add(key, value) : items.add(value);
  if (collection.owner != nullptr) {
    note_field_write(m, *collection.owner, key, value);
    if (!exactly<Text>(key)) items.add_all({{}, m.heap.unknown()});  // it may be any field
  }
  update(m, collection, items.items());
}

void extend(Machine& m, Collection& collection, const Items& items) {
  ItemsBuilder both(m, collection.container, collection.items());
  both.add_all(items);
  update(m, collection, both.items());
}

Value length(Machine& m, const Value& value) {
  if (const auto text = exactly<Text>(value)) return static_cast<Int>(text->size());
  Origin data = origin_of(value);
  if (const auto* collection = as<Collection>(value)) {
    if (is_complete(*collection)) return static_cast<Int>(collection->items().known.size());
    data = collection->items().grows_with.is_data() ? collection->items().grows_with
                                                    : data.as(Relation::kPart);
  } else if (auto* instance = as<Instance>(value)) {
    const auto own = call_special(m, *instance, "__len__");
    if (!own && as<Collection>(instance->contents)) return length(m, instance->contents);
    // A length that a field explains can be measured without running the class's code.
    const bool is_explained = own && origin_of(*own).relation == Relation::kLength;
    if (own && (is_explained || !as<Unknown>(*own))) return *own;
  } else if (auto* sized = as<Unknown>(value)) {
    follow_special(m, *sized, {"__len__"});
  }
  ++m.opaque_operations;
  if (data.field != nullptr && data.field->trait == Trait::kTuple) data.relation = Relation::kPart;
  // The length of text that the repr itself made says nothing of how much there is to show.
  const auto* unknown = as<Unknown>(value);
  if (unknown != nullptr && unknown->trait == Trait::kText && data.relation == Relation::kDerived) {
    data.relation = Relation::kPart;
  }
  if (data.relation == Relation::kElement) data = data.derived();
  if (data.relation >= Relation::kItems) data.relation = Relation::kLength;
  return m.heap.unknown(data, Trait::kNumber);
}

Value contains(Machine& m, const Value& container, const Value& element) {
  if (!m.is_live()) return {};
  if (const auto* collection = as<Collection>(container)) {
    return collection_contains(m, *collection, element);
  }
  if (exactly<Text>(container) && exactly<Text>(element)) {
    return exactly<Text>(container)->find(*exactly<Text>(element)) != Text::npos;
  }
  if (is_none(container)) return m.raise("TypeError");
  if (auto* instance = as<Instance>(container)) {
    if (const auto own = call_special(m, *instance, "__contains__", {element})) return *own;
    if (is_set(instance->contents)) return contains(m, instance->contents, element);
  }
  if (as<Instance>(container) || as<Generator>(container)) {
    const Items& items = iterate(m, container);
    return collection_contains(m, {Container::kList, {m.heap.make(items)}}, element);
  }
  note_search(m, origin_of(container));
  if (auto* unknown = as<Unknown>(container)) {
    infer_from_callers(m, *unknown, "__contains__");
    follow_special(m, *unknown, {"__contains__"}, {element});
  }
  if (lacks_key(container, element)) {
    note_names(m, origin_of(container));
    return false;
  }
  if (auto* unknown = as<Unknown>(container)) return ask(m, *unknown, "in", element);
  return m.heap.unknown(origin_of(element).derived());
}

Value get_native_item(Machine& m, Instance& instance, const Value& index) {
  const auto stored = [&] { return get_item(m, instance.contents, index); };
  if (instance.cls->find("__missing__") == nullptr) return stored();
  return try_except(m, "KeyError", stored, [&]() -> Value {
    if (const auto own = call_special(m, instance, "__missing__", {index})) return *own;
    Unknown* made = m.heap.unknown();  // a native one stores a default
    set_item(m, instance.contents, index, made);
    return made;
  });
}

Value get_item(Machine& m, const Value& object, const Value& index) {
  if (!m.is_live()) return {};
  if (const auto text = exactly<Text>(object)) return get_from_text(m, *text, index);
  if (const auto* collection = as<Collection>(object)) {
    return collection->container == Container::kDict ? get_from_dict(m, *collection, index)
                                                     : get_from_sequence(m, *collection, index);
  }
  if (auto* instance = as<Instance>(object)) {
    if (const auto own = call_special(m, *instance, "__getitem__", {index})) return *own;
    if (is_set(instance->contents)) return get_native_item(m, *instance, index);
    // What a `TypedDict` makes is a dict, whatever its class's body says.
    return instance->is_built ? get_from_unknown(m, *m.heap.unknown(), index)
                              : m.raise("TypeError");
  }
  if (auto* unknown = as<Unknown>(object)) {
    infer_from_callers(m, *unknown, "__getitem__");
    if (candidates(m, *unknown).empty()) return get_from_unknown(m, *unknown, index);
    note_search(m, unknown->origin);
    return follow(m, *unknown, m.heap.unknown(unknown->origin.derived()),
                  [&](const Value& each) { return get_item(m, each, index); });
  }
  if (is_none(object)) return m.raise("TypeError");
  const auto* external = as<const model::External>(object);
  const bool is_module_table =
      external && external->call && external->call->role == catalog::Role::kModuleTable;
  if (is_module_table && exactly<Text>(index)) return import_module(m, index, {});
  return get_from_unknown(m, *m.heap.unknown(), index);
}

void set_item(Machine& m, const Value& object, const Value& key, const Value& value) {
  if (!m.is_live()) return;
  if (auto* collection = as<Collection>(object)) {
    if (collection->container == Container::kDict) return insert(m, *collection, key, value);
    const Items& items = collection->items();
    return update(m, *collection, m.heap.items({}, m.heap.unknown(), items.grows_with));
  }
  if (auto* instance = as<Instance>(object)) {
    const auto own = is_set(value) ? call_special(m, *instance, "__setitem__", {key, value})
                                   : call_special(m, *instance, "__delitem__", {key});
    if (!own && is_set(instance->contents)) set_item(m, instance->contents, key, value);
    return;
  }
  if (auto* unknown = as<Unknown>(object))
    unknown->has_missing_key |= is_set(value) && is_missing_name(key);
  const auto form = is_set(value) ? Change::Form::kStore : Change::Form::kUndo;
  note_change(m, {form, origin_of(object), value, is_missing_name(key)});
}

}  // namespace reprlint::flow
