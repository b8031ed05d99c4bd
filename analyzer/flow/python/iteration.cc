#include "analyzer/flow/python/iteration.h"

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/state/junction.h"

namespace reprlint::flow {
namespace {

using Relation = Origin::Relation;

// More known items than this are treated as one.
constexpr std::size_t kMaxUnrolled = 40;

Items* unknown_items(Machine& m, const Origin& origin = {}, const Origin& grows_with = {}) {
  return m.heap.items({}, m.heap.unknown(origin.derived()), grows_with);
}

Items* iterate_collection(Machine& m, const Collection& collection) {
  const Items& items = collection.items();
  if (collection.container != Container::kDict) return as<Items>(collection.contents.value);
  ItemsBuilder keys(m, Container::kList);
  for (const Item& item : items_to_visit(m, collection).known) keys.add(item.key);
  if (!is_complete(collection)) {
    const Origin origin = origin_of(collection.owner != nullptr ? collection.owner : items.rest);
    keys.add_all(*unknown_items(m, origin, items.grows_with));
  }
  return keys.items();
}

Value iterate_value(Machine& m, const Value& value);

Value iterate_instance(Machine& m, Instance& instance) {
  const Origin own_size = instance.origin.relation == Relation::kIs ? instance.origin : Origin{};
  if (const auto iterator = call_special(m, instance, "__iter__")) {
    auto* stepper = as<Instance>(*iterator);
    if (stepper == nullptr || !defines(*stepper, "__next__")) {
      return stepper != &instance ? iterate_value(m, *iterator) : unknown_items(m);
    }
    const auto next = [&] { return call_special(m, *stepper, "__next__").value_or(Value()); };
    const Value element = try_except(m, "StopIteration", next, [] { return Value(); });
    return m.heap.items({}, element, own_size.derived());
  }
  if (is_set(instance.contents)) return iterate_value(m, instance.contents);
  const Value index = m.heap.unknown(instance.origin.derived(), Trait::kNumber);
  const auto element = call_special(m, instance, "__getitem__", {index});
  return element ? m.heap.items({}, *element, own_size.derived()) : m.raise("TypeError");
}

Items* iterate_plainly(Machine& m, Unknown& unknown) {
  if (unknown.trait == Trait::kIterator) note_consumption(m, unknown.origin);
  if (unknown.origin.relation == Relation::kElement) m.events.nested.push_back(unknown.origin.path);
  const bool grows = unknown.origin.relation >= Relation::kItems &&
                     unknown.trait != Trait::kTuple && unknown.trait != Trait::kIterator;
  Origin items = unknown.origin;
  const fields::Type* type = item_type(m, unknown);
  if (items.relation != Relation::kItems && unknown.type != nullptr && unknown.type->is_mapping) {
    items.field = nullptr;  // the survey tells of its values
    type = nullptr;
  }
  return m.heap.items({}, element_of(m, items, type), grows ? unknown.origin : Origin{});
}

Value iterate_unknown(Machine& m, Unknown& unknown) {
  ++m.opaque_operations;
  note_library_effect(m, unknown, "__iter__");
  const bool may_be_plain = candidates(m, unknown).empty() || unknown.trait == Trait::kCollection;
  return follow(m, unknown,
                may_be_plain ? iterate_plainly(m, unknown) : unknown_items(m, unknown.origin),
                [&](const Value& each) { return iterate_value(m, each); });
}

// Gives Items, or Unset if the path has ended.
Value iterate_value(Machine& m, const Value& value) {
  if (!m.is_live()) return {};
  const Machine::Step step(m);
  if (const auto* collection = as<Collection>(value)) return iterate_collection(m, *collection);
  if (auto* generator = as<Generator>(value)) return run_generator(m, *generator);
  if (auto* instance = as<Instance>(value)) return iterate_instance(m, *instance);
  if (auto* unknown = as<Unknown>(value)) return iterate_unknown(m, *unknown);
  return is_none(value) ? m.raise("TypeError") : unknown_items(m);
}

}  // namespace

const Items& iterate(Machine& m, const Value& value) {
  const Items* items = as<Items>(iterate_value(m, value));
  return items != nullptr ? *items : *m.heap.items();
}

const Items& visit_all(Machine& m, const Value& value) {
  const Items& items = iterate(m, value);
  note_visit(m, items.grows_with);
  return items;
}

void for_each(Machine& m, const Items& items, const std::function<void(const Value&)>& body) {
  Value rest = items.rest;
  if (items.known.size() > kMaxUnrolled) {
    rest = m.heap.unknown();
  } else {
    for (const Item& item : items.known) {
      if (m.is_live()) body(item.value);
    }
  }
  if (!is_set(rest) || !m.is_live()) return;
  // A bounds check on each item is no limit on how many there are.
  const std::size_t limits = m.notes.sizes_compared.size();
  perhaps(m, {}, items.grows_with.is_data() || origin_of(rest).is_data(), [&] {
    body(rest);
    return Value();
  });
  m.notes.sizes_compared.resize(limits);
}

Value map_items(Machine& m, const Items& items,
                const std::function<Value(const Value&)>& transform) {
  Collection* results = m.heap.collection(Container::kGenerator);
  for_each(m, items, [&](const Value& item) { insert(m, *results, {}, transform(item)); });
  const Items& made = results->items();
  return m.heap.collection(Container::kGenerator,
                           m.heap.items(made.known, made.rest, items.grows_with));
}

Value first_items(Machine& m, const Items& items) {
  Value any = items.rest;
  for (const Item& item : items.known) any = m.heap.join(any, item.value, false);
  return m.heap.collection(Container::kGenerator, m.heap.items({}, any));
}

void note_consumption(Machine& m, const Origin& iterator) {
  if (iterator.relation == Relation::kIs) note_change(m, {Change::Form::kConsume, iterator});
}

}  // namespace reprlint::flow
