#include "analyzer/flow/python/methods.h"

#include <algorithm>
#include <utility>

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/descriptors.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/python/metaclasses.h"
#include "analyzer/flow/python/quotes.h"
#include "analyzer/flow/python/strings.h"
#include "analyzer/flow/state/junction.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

using Relation = Origin::Relation;

Value dict_view(Machine& m, Collection& dict, Text name) {
  ItemsBuilder view(m, Container::kGenerator);
  const auto pick = [&](const Value& key, const Value& value) {
    return name == "keys" ? key : name == "values" ? value : m.heap.tuple({key, value});
  };
  for (const Item& item : items_to_visit(m, dict).known) view.add(pick(item.key, item.value));
  if (!is_complete(dict)) {
    const Origin origin = origin_of(&dict);
    const Value rest = dict.items().rest;
    const Value value = as<Instance>(rest) || as<Bound>(rest) ? rest : m.heap.unknown(origin);
    view.add_all({{}, pick(m.heap.unknown(origin), value), dict.items().grows_with});
  }
  return view.finish();
}

Value call_dict_method(Machine& m, Collection& dict, Text name, const Arguments& arguments) {
  const Value key = arguments[0];
  const Value fallback = arguments.size() > 1 ? arguments[1] : None();
  const auto stored = [&] { return get_item(m, &dict, key); };
  if (name == "keys" || name == "values" || name == "items") return dict_view(m, dict, name);
  if (name == "get") return try_except(m, "KeyError", stored, [&] { return fallback; });
  if (name == "setdefault" && is_set(key)) {
    if (const Item* item = find_key(dict.items(), key)) return item->value;
    if (const auto field = exactly<Text>(key); field && dict.owner)
      note_read(m, *dict.owner, *field);
    insert(m, dict, key, fallback);
    return fallback;
  }
  if (name == "pop" && is_set(key)) {
    const Value value = try_except(m, "KeyError", stored, [&] { return fallback; });
    insert(m, dict, key, Unset());
    return value;
  }
  if (name != "update") return {};
  ItemsBuilder items(m, Container::kDict, dict.items());
  if (is_set(key)) items.add_pairs(key);
  for (const Keyword& keyword : arguments.keywords) items.add(keyword.name, keyword.value);
  update(m, dict, items.items());
  return None();
}

Value index_in(Machine& m, const Items& items, const Value& wanted) {
  const auto is_wanted = [&](const Item& item) { return same(item.value, wanted); };
  const auto found = std::ranges::find_if(items.known, is_wanted);
  if (found == items.known.end()) return m.heap.unknown({}, Trait::kNumber);
  return std::int64_t{found - items.known.begin()};
}

// Unset for a method that is not modelled.
Value call_collection_method(Machine& m, Collection& collection, Text name,
                             const Arguments& arguments) {
  const Items& items = collection.items();
  if (name == "copy") return copy_of(m, collection);
  if (collection.container == Container::kDict) {
    return call_dict_method(m, collection, name, arguments);
  }
  if (name == "sort" && !items.is_complete()) return None();  // its order was not known anyway
  if (name == "index") return index_in(m, items, arguments[0]);
  if (name == "union") {
    ItemsBuilder both(m, Container::kSet, items);
    for (const Value& other : arguments.positional) both.add_all(iterate(m, other));
    return both.finish();
  }
  if (name == "append" || name == "add") {
    insert(m, collection, {}, arguments[0]);
  } else if (name == "extend" || name == "update") {
    extend(m, collection, visit_all(m, arguments[0]));
  } else if ((name == "discard" || name == "remove") && collection.container == Container::kSet) {
    insert(m, collection, arguments[0], Unset());
  } else {
    return {};
  }
  return None();
}

Change::Form form_of(const catalog::Method& entry, Text name) {
  if (entry.effect == catalog::Effect::kConsumes) return Change::Form::kConsume;
  if (entry.undoes) return Change::Form::kUndo;
  return name == "setdefault" ? Change::Form::kStore : Change::Form::kModify;
}

// `acquire(False)` and `wait(timeout=0)` come straight back.
bool declines_to_wait(const Arguments& arguments) {
  const auto is_zero = [](const Value& value) {
    return value == Value(false) || value == Value(Int{0});
  };
  return is_zero(arguments[0]) || std::ranges::any_of(arguments.keywords, is_zero, &Keyword::value);
}

Value call_undescribed(Machine& m, const Value& receiver, Text name, const Arguments& arguments) {
  auto* unknown = as<Unknown>(receiver);
  if (name == "get" && unknown != nullptr && arguments.size() > 0) {
    note_search(m, unknown->origin);
    ++m.opaque_operations;
    Unknown* item = element_of(m, unknown->origin, item_type(m, *unknown));
    return quote_item(m, item, unknown->origin, arguments[0]);
  }
  if (const auto own =
          unknown ? call_only_method_named(m, *unknown, name, arguments) : std::nullopt)
    return *own;
  Unknown* result = call_unseen(m, arguments, origin_of(receiver));
  if (name == "replace" && arguments.size() == 3) {
    result->cut_from = unknown;
    result->share = Unknown::Share::kNearlyAll;
  }
  return result;
}

// `x.get(url)` may be a dict's or an HTTP client's. `timeout=` tells, or a later `.status_code`.
Value call_ambiguous_method(Machine& m, const catalog::Method& entry, const Value& receiver,
                            Text name, const Arguments& arguments) {
  const auto is_distinctive = [&](const Keyword& given) {
    return is_one_of(given.name, entry.keywords);
  };
  auto* unknown = as<Unknown>(receiver);
  const bool may_apply = unknown != nullptr && unknown->trait == Trait::kNone;
  if (may_apply && std::ranges::any_of(arguments.keywords, is_distinctive))
    note_call(m, effect_of(entry));
  const Value result = call_undescribed(m, receiver, name, arguments);
  if (may_apply && as<Unknown>(result)) as<Unknown>(result)->result_of = &entry;
  return result;
}

Value view_of(Machine& m, Unknown& collection, Text name, Trait returns) {
  const Trait trait = collection.trait == Trait::kNone ? returns : collection.trait;
  Unknown* view = m.heap.unknown(collection.origin.as(Relation::kItems), trait);
  if (name == "keys") {
    view->origin.field = nullptr;  // the survey tells of the values
  } else if (candidates(m, collection).empty()) {
    view->type = collection.type;
  }
  return view;
}

// All that is known is the method's name, and the catalog may have something to say about that.
Value call_by_name(Machine& m, const Value& receiver, Text name, const Arguments& arguments) {
  auto* unknown = as<Unknown>(receiver);
  const Trait trait = unknown != nullptr ? unknown->trait : Trait::kNone;
  const Origin origin = origin_of(receiver);
  if (name == "get" && lacks_key(receiver, arguments[0])) {
    return arguments.size() > 1 ? arguments[1] : None();
  }
  if (name == "join" && arguments.size() == 1 && trait == Trait::kText) visit_all(m, arguments[0]);
  if (name == "setdefault") note_search(m, origin);
  const catalog::Method* entry = m.catalog().method(name, trait);
  if (entry == nullptr || (entry->is_bare && arguments.size() > 0))
    return call_undescribed(m, receiver, name, arguments);
  if (entry->role == catalog::Role::kSameText) {
    if (quotes_of(receiver).empty()) return call_undescribed(m, receiver, name, arguments);
    return with_same_text(m, opaque_result(m, arguments, origin), receiver);
  }
  if (!entry->keywords.empty() || !entry->result_has.empty()) {
    return call_ambiguous_method(m, *entry, receiver, name, arguments);
  }
  if (entry->role == catalog::Role::kSerialises) return serialise(m, receiver);
  if (entry->role == catalog::Role::kSameItems && origin.relation >= Relation::kItems &&
      unknown != nullptr) {
    return view_of(m, *unknown, name, entry->returns);
  }
  if (entry->effect == catalog::Effect::kMutates || entry->effect == catalog::Effect::kConsumes) {
    if (auto* collection = as<Collection>(receiver)) {
      const Origin grows_with = collection->items().grows_with;
      update(m, *collection, m.heap.items({}, m.heap.unknown(origin), grows_with));
    } else {
      const bool is_keyed = is_missing_name(arguments[0]);
      if (unknown != nullptr) unknown->has_missing_key |= entry->adds && is_keyed;
      note_change(m, {form_of(*entry, name), origin, {}, is_keyed});
    }
  } else if (entry->effect == catalog::Effect::kBlocks) {
    if (!declines_to_wait(arguments)) note_call(m, {entry->effect, entry->does, trait});
  } else if (as<Instance>(arguments[0]) == nullptr) {
    // A query or a message is text or bytes: what takes an object is some other `execute`.
    note_call(m, effect_of(*entry));
  }
  Unknown* result = opaque_result(m, arguments, origin);
  if (arguments.size() > 0) result->library_type = entry->gives;
  return result;
}

// The operators that are spelled as methods, as in `dict.__getitem__(self, key)`.
Value call_operator_method(Machine& m, const Value& receiver, Text name,
                           const Arguments& arguments) {
  if (name == "__getitem__") return get_item(m, receiver, arguments[0]);
  if (name == "__contains__") return contains(m, receiver, arguments[0]);
  if (name == "__len__") return length(m, receiver);
  if (name == "__repr__" || name == "__str__") return interpolate(m, receiver, name[2], false);
  if (name == "__iter__") {
    return m.heap.collection(Container::kGenerator, m.heap.make(iterate(m, receiver)));
  }
  if (name != "__setitem__" && name != "__delitem__") return {};
  set_item(m, receiver, arguments[0], arguments.size() > 1 ? arguments[1] : Value());
  return None();
}

Value call_value_method(Machine& m, const Value& receiver, Text name, const Arguments& arguments) {
  Value result = call_operator_method(m, receiver, name, arguments);
  if (is_set(result) || !m.is_live()) return result;
  if (const auto text = exactly<Text>(receiver)) return call_text_method(m, *text, name, arguments);
  if (auto* collection = as<Collection>(receiver)) {
    result = call_collection_method(m, *collection, name, arguments);
  }
  return is_set(result) || !m.is_live() ? result : call_by_name(m, receiver, name, arguments);
}

void initialise_native(Machine& m, Instance& instance, const Arguments& arguments) {
  if (instance.cls->derives_from(m.builtin_class("property"))) {
    const Value getter = arguments.size() > 0 ? arguments[0] : arguments.keyword("fget");
    insert(m, *instance.fields, Text("fget"), getter);
  } else if (auto* contents = as<Collection>(instance.contents); contents && is_set(arguments[0])) {
    call_collection_method(m, *contents, "update", arguments);
  }
}

Value call_native_method(Machine& m, Instance& instance, const Unknown& method,
                         const Arguments& arguments) {
  const Text name = method.name;
  const auto attribute = exactly<Text>(arguments[0]);
  if (name == "__getattribute__" && attribute) return get_plain_attribute(m, instance, *attribute);
  if (name == "__setattr__" || name == "__delattr__") {
    const Value value = arguments.size() > 1 ? arguments[1] : Value();
    attribute ? set_plain_attribute(m, instance, *attribute, value)
              : insert(m, *instance.fields, m.heap.unknown(), value);
    return None();
  }
  if (name == "__init__") {
    initialise_native(m, instance, arguments);
    return None();
  }
  if (name == "__repr__" || name == "__str__" || name == "__format__") {
    return format_natively(m, instance, method.native_owner, name);
  }
  if (name == "setter" || name == "getter" || name == "deleter") return &instance;
  if (!is_set(instance.contents)) return opaque_result(m, arguments, instance.origin);
  if (name == "__getitem__") return get_native_item(m, instance, arguments[0]);
  return call_value_method(m, instance.contents, name, arguments);
}

Value call_descriptor_method(Machine& m, const Value& receiver, Text name,
                             const Arguments& arguments) {
  if (const auto* instance = as<Instance>(arguments[0]); instance != nullptr && name == "__get__") {
    return read_through(m, receiver, arguments[0], *instance->cls, "");
  }
  const auto* descriptor = as<Descriptor>(receiver);
  if (descriptor == nullptr || (name != "getter" && name != "setter" && name != "deleter")) {
    return opaque_result(m, arguments);
  }
  Descriptor* copy = m.heap.make(*descriptor);
  if (name == "getter") copy->getter = arguments[0];
  if (name == "setter") copy->setter = arguments[0];
  return copy;
}

Value allocate(Machine& m, const Arguments& arguments) {
  const auto* cls = as<const model::Class>(arguments[0]);
  if (cls == nullptr) return opaque_result(m, arguments);
  if (m.rewrapped != nullptr && arguments.size() == 4) return create_class(m, arguments);
  if (m.is_allocating_subject && cls == m.subject->cls) return m.subject;
  Instance* instance = m.make_instance(*cls, false);
  instance->holds_subject = m.frame->distance == 0;
  return instance;
}

}  // namespace

Value call_opaque_method(Machine& m, const Unknown& method, const Arguments& arguments) {
  const Value& receiver = method.receiver;
  if (method.name == "__new__") return allocate(m, arguments);
  if (auto* instance = as<Instance>(receiver)) {
    return call_native_method(m, *instance, method, arguments);
  }
  if (as<Descriptor>(receiver) || as<Closure>(receiver)) {
    return call_descriptor_method(m, receiver, method.name, arguments);
  }
  if (as<const model::Class>(receiver) == nullptr) {
    return call_value_method(m, receiver, method.name, arguments);
  }
  // Taken from a class, it is given its receiver as the first argument.
  auto* instance = as<Instance>(arguments[0]);
  if (instance == nullptr || method.native_owner == nullptr) return opaque_result(m, arguments);
  return call_native_method(m, *instance, method, arguments.drop_first());
}

}  // namespace reprlint::flow
