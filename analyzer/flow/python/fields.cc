#include "analyzer/flow/python/fields.h"

#include <algorithm>
#include <string>

#include "analyzer/flow/evidence/reach.h"
#include "analyzer/flow/evidence/record.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"

namespace reprlint::flow {
namespace {

using fields::Link;
using Relation = Origin::Relation;

constexpr std::ptrdiff_t kMaxPathDots = 2;
constexpr Text kIsSet = "is set";

Instance* make_partner(Machine& m, const Link& link, const Origin& origin) {
  Instance* partner = m.make_instance(*link.partner, true, origin);
  partner->is_partner = true;
  Value back = link.method.empty() ? m.subject : get_attribute(m, m.subject, link.method);
  if (link.returns_in_collection) {
    Collection* collection = m.heap.collection(Container::kList, m.heap.items({}, back));
    collection->is_shared = true;
    back = collection;
  }
  const Item field{link.name, back};
  partner->fields->contents.value = m.heap.items({&field, 1});
  return partner;
}

// Only the subject's own links are followed: a partner's are found when it is the subject.
std::vector<Link> links_of(const Origin& origin) {
  std::vector<Link> links;
  const bool is_element = origin.relation == Relation::kElement;
  if (origin.field == nullptr || origin.path.find('.') != Text::npos) return links;
  if (!is_element && origin.relation != Relation::kIs) return links;
  std::ranges::copy_if(origin.field->links, std::back_inserter(links),
                       [&](const Link& link) { return link.is_in_collection == is_element; });
  return links;
}

// The instance that the value is most likely to be, if there is just one candidate.
Value likely_instance(Machine& m, const Origin& origin, const fields::Field* field) {
  const std::vector<Link> links = links_of(origin);
  if (links.size() == 1 && links[0].partner != nullptr) return make_partner(m, links[0], origin);
  if (field == nullptr || field->classes.size() != 1) return {};
  return m.make_instance(*field->classes[0], true, origin);
}

}  // namespace

Origin attribute_origin(Machine& m, const Origin& holder, Text name) {
  if (holder.relation != Relation::kIs || std::ranges::count(holder.path, '.') >= kMaxPathDots) {
    return holder.derived();
  }
  if (holder.path.empty()) return {Relation::kIs, name};
  return {Relation::kIs, m.heap.keep(std::string(holder.path) + "." + std::string(name))};
}

Unknown* assumed_field(Machine& m, Instance& instance, Text name) {
  const fields::Field& field = fields::field_of(*instance.cls, name);
  m.opaque_lookups += field.is_set_by_constructor ? 0 : 1;
  const auto is_named = [&](const Item& item) { return item.key == Value(name); };
  const auto known = std::ranges::find_if(instance.assumed_fields, is_named);
  if (known != instance.assumed_fields.end()) return as<Unknown>(known->value);
  Origin origin = attribute_origin(m, instance.origin, name);
  origin.field = &field;
  Unknown* value = m.heap.unknown(origin, field.trait);
  value->likely = likely_instance(m, origin, &field);
  instance.assumed_fields.push_back({name, value});
  return value;
}

Value is_field_set(Machine& m, Instance& instance, Text name) {
  note_read(m, instance, name);
  if (fields::field_of(*instance.cls, name).is_set_by_constructor) return true;
  return ask(m, *assumed_field(m, instance, name), kIsSet);
}

bool was_tested_for(const Unknown& field) { return was_asked(field, kIsSet); }

const Items& items_to_visit(Machine& m, const Collection& dict) {
  const Items& items = dict.items();
  if (dict.owner == nullptr || dict.owner != m.subject || !m.subject->is_built) return items;
  ItemsBuilder all(m, Container::kDict, items);
  for (const Text name : fields::linked_fields(*m.subject->cls)) {
    // Such a hook commonly keeps private attributes somewhere else.
    if (name.starts_with('_') && defines(*m.subject, "__setattr__")) continue;
    if (find_key(items, name) == nullptr) all.add(name, assumed_field(m, *m.subject, name));
  }
  return *all.items();
}

Unknown* element_of(Machine& m, const Origin& collection) {
  if (collection.relation < Relation::kItems && collection.relation != Relation::kPart) {
    return m.heap.unknown(collection.derived());
  }
  Unknown* element = m.heap.unknown(collection.as(Relation::kElement));
  element->likely = likely_instance(m, element->origin, nullptr);
  return element;
}

std::vector<Value> linked_values(Machine& m, const Origin& origin) {
  std::vector<Value> values;
  for (const Link& link : links_of(origin)) {
    switch (link.kind) {
      case Link::Kind::kSelf:
        values.emplace_back(m.subject);
        break;
      case Link::Kind::kOwnMethod:
        values.push_back(get_attribute(m, m.subject, link.name));
        break;
      case Link::Kind::kPartner:
        values.emplace_back(make_partner(m, link, origin));
        break;
    }
  }
  return values;
}

void note_read(Machine& m, const Instance& instance, Text name, bool is_missing) {
  if (instance.origin.relation != Relation::kIs) return;
  m.notes.reads.push_back({attribute_origin(m, instance.origin, name).path, instance.cls, name,
                           is_missing && &instance == m.subject, is_hopeless(m)});
}

void note_field_write(Machine& m, const Instance& instance, const Value& key, const Value& value) {
  if (!instance.is_built) {
    if (&instance == m.subject) ++m.outer_changes;
    return;
  }
  const auto name = exactly<Text>(key);
  Origin target = name ? attribute_origin(m, instance.origin, *name) : Origin{};
  if (target.relation == Relation::kIs) target.field = &fields::field_of(*instance.cls, *name);
  const auto form = is_set(value) ? Change::Form::kAssign : Change::Form::kUndo;
  note_change(m, {form, target, value, is_missing_name(key)});
}

}  // namespace reprlint::flow
