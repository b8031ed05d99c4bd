#include "analyzer/flow/python/externals.h"

#include <algorithm>
#include <string>

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/builtins.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/python/modules.h"
#include "analyzer/model/record.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

// A copy of the function with one flag set.
Value flagged(Machine& m, const Value& function, bool Closure::* flag) {
  if (as<Closure>(function) == nullptr) return m.heap.unknown();
  Closure* copy = m.heap.make(*as<Closure>(function));
  copy->*flag = true;
  return copy;
}

Value make_bound(Machine& m, const Value& callee, const Arguments& given) {
  return m.heap.make(Bound{callee, {m.heap.copy(given.positional), m.heap.copy(given.keywords)}});
}

// An attribute getter is the catalog's callable again, bound to a path, and then given the object.
Value get_attribute_path(Machine& m, const Value& callee, const Arguments& arguments) {
  const auto path = exactly<Text>(arguments[0]);
  if (!path || exactly<Text>(arguments[1])) return m.heap.unknown();
  if (arguments.size() == 1) return make_bound(m, callee, arguments);
  Value object = arguments[1];
  for (std::size_t start = 0; start <= path->size();) {
    const std::size_t dot = std::min(path->find('.', start), path->size());
    object = get_attribute(m, object, path->substr(start, dot - start));
    start = dot + 1;
  }
  return object;
}

Value chain(Machine& m, const Arguments& arguments) {
  ItemsBuilder items(m, Container::kGenerator);
  for (const Value& argument : arguments.positional) items.add_all(iterate(m, argument));
  if (is_set(arguments.more))
    items.add_all({{}, m.heap.unknown(origin_of(arguments.more).derived())});
  return items.finish();
}

// It goes through a container by itself, so the container's guard never comes into play.
Value pretty_print(Machine& m, const Value& value) {
  const auto* collection = as<Collection>(value);
  return interpolate(m, collection != nullptr ? copy_of(m, *collection) : value, 'r', false);
}

// `lru_cache(f)` acts as `f` does, and `lru_cache(8)` is a decorator that is taken to.
Value wrap(Machine& m, const Value& wrapped) {
  return as<Bound>(wrapped) ? wrapped : flagged(m, wrapped, &Closure::has_unknown_wrapper);
}

// Unset unless something is known of the original.
Value copy(Machine& m, const Value& original) {
  if (!m.is_subject_built()) return {};
  if (const auto* instance = as<Instance>(original)) {
    return m.make_instance(*instance->cls, true, instance->origin.derived());
  }
  auto* unknown = as<Unknown>(original);
  if (unknown == nullptr) return {};
  const bool has_items =
      unknown->trait == Trait::kCollection && unknown->origin.relation >= Origin::Relation::kItems;
  Unknown* made = has_items
                      ? m.heap.unknown(unknown->origin.as(Origin::Relation::kItems), unknown->trait)
                      : m.heap.unknown(unknown->origin.derived());
  made->library_type = library_type(m, *unknown);
  made->type = unknown->type;
  return made;
}

// Unset unless the class keeps the default of `field(default=...)` as its own attribute.
Value default_on_class(const Machine& m, const Arguments& arguments) {
  const model::Class* cls = m.frame->site.body;
  const bool is_kept =
      cls != nullptr && model::record_of(*cls) && model::record_of(*cls)->entry->keeps_defaults;
  return is_kept ? arguments.keyword("default") : Value();
}

Value make_native_descriptor(Machine& m, const catalog::Call& entry, const Arguments& arguments) {
  const bool is_eager = std::ranges::any_of(arguments.keywords, [&](const Keyword& given) {
    const Text value =
        given.value == Value(false) ? "False" : exactly<Text>(given.value).value_or("");
    return is_one_of(std::string(given.name) + "=" + std::string(value), entry.unless);
  });
  return m.heap.make(Descriptor{Descriptor::Kind::kNative, {}, {}, &entry, !is_eager});
}

Value apply_role(Machine& m, const catalog::Call& entry, const Value& callee,
                 const Arguments& arguments) {
  using enum catalog::Role;
  const Value first = arguments[0];
  switch (entry.role) {
    case kFirstArgument:
      return first;
    case kSecondArgument:
      return arguments[1];
    case kUpdateWrapper:
      set_attribute(m, first, "__wrapped__", arguments[1]);
      return first;
    case kPartial:
      return make_bound(m, first, arguments.drop_first());
    case kAttributeGetter:
      return get_attribute_path(m, callee, arguments);
    case kCachedProperty:
      return m.heap.make(Descriptor{Descriptor::Kind::kCachedProperty, first});
    case kContextManager:
      return flagged(m, first, &Closure::is_context_manager);
    case kRecursionGuard:
      return as<Closure>(first) ? flagged(m, first, &Closure::guards_reentry) : callee;
    case kFormats:
      return pretty_print(m, first);
    case kSerialises:
      return serialise(m, first);
    case kSameItems:
      return chain(m, arguments);
    case kFirstItems:
      return first_items(m, iterate(m, first));
    case kImportModule:
      return import_module(m, first, arguments[1]);
    case kRecordField:
      return default_on_class(m, arguments);
    case kLazyField:
    case kFieldDescriptor:
      return make_native_descriptor(m, entry, arguments);
    case kDecorator:
      return wrap(m, first);
    case kCopy:
      return copy(m, first);
    case kIsFunction:
      return as<Closure>(first) ? Value(true) : Value();
    case kComputedField:
      if (as<Closure>(first)) return m.heap.make(Descriptor{Descriptor::Kind::kProperty, first});
      return is_set(first) ? first : callee;
    default:
      return {};
  }
}

}  // namespace

Value call_external(Machine& m, const model::External& external, const Arguments& arguments) {
  if (const auto result = call_builtin(m, external.name, arguments)) return *result;
  if (external.call != nullptr) return call_described(m, *external.call, &external, arguments);
  Unknown* result = call_unseen(m, arguments);
  result->library_type = external.name;  // it may be a class
  return result;
}

Value call_described(Machine& m, const catalog::Call& entry, const Value& callee,
                     const Arguments& arguments) {
  const Value result = apply_role(m, entry, callee, arguments);
  // Importing a fixed module is routine; importing one that the object names is what it defers.
  const bool is_routine = entry.effect == catalog::Effect::kImports && !origin_of(result).is_data();
  if (!is_routine) note_call(m, effect_of(entry));
  if (is_set(result)) return result;
  Unknown* opaque = opaque_result(m, arguments);
  opaque->trait = entry.returns;
  opaque->library_type = entry.gives;
  return opaque;
}

}  // namespace reprlint::flow
