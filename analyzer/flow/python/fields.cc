#include "analyzer/flow/python/fields.h"

#include <algorithm>
#include <string>

#include "analyzer/fields/credentials.h"
#include "analyzer/fields/declared_links.h"
#include "analyzer/fields/links.h"
#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/evidence/reach.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/quotes.h"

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
    const bool is_mapping = fields::field_of(*link.partner, link.name).is_mapping;
    Collection* collection = m.heap.collection(is_mapping ? Container::kDict : Container::kList,
                                               m.heap.items({}, back, origin.derived()));
    collection->is_shared = true;
    back = collection;
  }
  const Item field{link.name, back};
  partner->fields->contents.value = m.heap.items({&field, 1});
  return partner;
}

// Only the subject's own links are followed: a partner's are found when it is the subject.
bool may_have_links(const Origin& origin) {
  return origin.field != nullptr && origin.path.find('.') == Text::npos &&
         (origin.relation == Relation::kElement || origin.relation == Relation::kIs);
}

std::vector<Link> links_at(const Origin& origin, const std::vector<Link>& all) {
  std::vector<Link> links;
  std::ranges::copy_if(all, std::back_inserter(links), [&](const Link& link) {
    return link.is_in_collection == (origin.relation == Relation::kElement);
  });
  return links;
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
  value->type = &field;
  value->holder = &instance;
  quote_if_credential(m, *value, *instance.cls, name, origin.path);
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
  for (const Text name : fields::credential_fields(*m.subject->cls)) {
    // An assignment to a property stores something else, somewhere else.
    const model::Definition* member = m.subject->cls->find(name);
    if (member != nullptr && member->kind != model::Definition::Kind::kVariable) continue;
    if (find_key(items, name) == nullptr) all.add(name, assumed_field(m, *m.subject, name));
  }
  return *all.items();
}

Unknown* element_of(Machine& m, const Origin& collection, const fields::Type* type) {
  const bool is_listed =
      collection.relation >= Relation::kItems || collection.relation == Relation::kPart;
  Unknown* element =
      m.heap.unknown(is_listed ? collection.as(Relation::kElement) : collection.derived());
  element->type = type;
  return element;
}

Value sole_partner(Machine& m, const Origin& origin) {
  if (!may_have_links(origin)) return {};
  const std::vector<Link> links = links_at(origin, origin.field->links);
  return links.size() == 1 && links[0].partner != nullptr ? make_partner(m, links[0], origin)
                                                          : Value();
}

Value declared_link(Machine& m, Instance& instance) {
  if (!instance.is_built || (&instance != m.subject && !instance.is_partner)) return {};
  for (const Text name : fields::declared_links(*instance.cls)) {
    if (const Item* way_back = find_key(instance.fields->items(), name)) return way_back->value;
    if (&instance != m.subject) continue;
    // The loop may pass this field over, so nothing but its link is followed.
    Unknown* link = m.heap.unknown(assumed_field(m, instance, name)->origin);
    link->is_resolved = true;
    return link;
  }
  return {};
}

std::vector<Value> linked_values(Machine& m, const Origin& origin) {
  std::vector<Value> values;
  if (!may_have_links(origin) || !m.is_subject_built()) return values;
  for (const Link& link : links_at(origin, fields::links_of(*m.subject->cls, origin.path))) {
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
  m.events.reads.push_back({attribute_origin(m, instance.origin, name).path, instance.cls, name,
                            is_missing && &instance == m.subject, is_too_doubtful(m)});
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
