#include "analyzer/flow/python/descriptors.h"

#include <string>

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/fields.h"

namespace reprlint::flow {
namespace {

Value bind_native(Machine& m, const Descriptor& descriptor, Instance& instance, Text name) {
  const catalog::Call& entry = *descriptor.entry;
  if (entry.role == catalog::Role::kFieldDescriptor) {
    const Value field = get_attribute(m, &instance, entry.field);
    return m.heap.unknown(origin_of(field).derived());
  }
  if (!instance.is_built) return m.heap.unknown();
  if (const Item* loaded = find_key(instance.fields->items(), name)) return loaded->value;
  Unknown* value = assumed_field(m, instance, name);
  if (descriptor.loads) {
    value->quotes = {};  // `secret = ForeignKey(Secret)` holds a row, which has a text of its own
    const Text path = attribute_origin(m, instance.origin, name).path;
    const std::string place = path.empty() ? "`" + std::string(name) + "`" : quote_path(path);
    note_call(m, {.effect = catalog::Effect::kIo,
                  .does = m.heap.keep(entry.does + " through " + place),
                  .may_label = entry.may_label});
  }
  return value;
}

Value bind_descriptor(Machine& m, Descriptor& descriptor, const Value& receiver,
                      const model::Class& cls, Text name) {
  using enum Descriptor::Kind;
  if (descriptor.kind == kStaticMethod) return descriptor.getter;
  if (descriptor.kind == kClassMethod) return bind_argument(m, descriptor.getter, &cls);
  auto* instance = as<Instance>(receiver);
  if (instance == nullptr) return &descriptor;
  if (descriptor.kind == kNative) return bind_native(m, descriptor, *instance, name);
  const Value value = call(m, descriptor.getter, {receiver});
  if (descriptor.kind == kCachedProperty) insert(m, *instance->fields, name, value);
  return value;
}

}  // namespace

bool is_descriptor(const Value& attribute) {
  const auto* instance = as<Instance>(attribute);
  return instance != nullptr ? instance->cls->find("__get__") != nullptr
                             : as<Descriptor>(attribute) != nullptr;
}

bool is_data_descriptor(const Value& attribute) {
  if (const auto* descriptor = as<Descriptor>(attribute)) {
    return descriptor->kind == Descriptor::Kind::kProperty ||
           descriptor->kind == Descriptor::Kind::kNative;
  }
  return is_descriptor(attribute) && as<Instance>(attribute)->cls->find("__set__") != nullptr;
}

Value read_through(Machine& m, const Value& attribute, const Value& receiver,
                   const model::Class& cls, Text name) {
  const bool is_instance = as<Instance>(receiver) != nullptr;
  if (as<Closure>(attribute))
    return is_instance ? bind_argument(m, attribute, receiver) : attribute;
  if (auto* descriptor = as<Descriptor>(attribute)) {
    return bind_descriptor(m, *descriptor, receiver, cls, name);
  }
  if (const auto* unknown = as<Unknown>(attribute); unknown != nullptr && is_instance) {
    // A native method taken from its class, as in `__getattr__ = dict.get`.
    if (as<const model::Class>(unknown->receiver)) return bind_argument(m, attribute, receiver);
  }
  if (!is_descriptor(attribute)) return attribute;
  Instance& descriptor = *as<Instance>(attribute);
  const auto own = call_special(m, descriptor, "__get__", {is_instance ? receiver : None(), &cls});
  if (own) return *own;
  // A subclass of `property` that leaves `__get__` to it.
  return is_instance ? call(m, get_attribute(m, attribute, "fget"), {receiver}) : attribute;
}

bool set_through(Machine& m, const Value& attribute, Instance& instance, const Value& value) {
  if (!is_data_descriptor(attribute)) return false;
  if (!is_set(value)) return true;
  if (const auto* descriptor = as<Descriptor>(attribute)) {
    if (is_set(descriptor->setter)) call(m, descriptor->setter, {&instance, value});
  } else {
    call_special(m, *as<Instance>(attribute), "__set__", {&instance, value});
  }
  return true;
}

Value bind_argument(Machine& m, const Value& callee, const Value& first) {
  return m.heap.make(Bound{callee, {m.heap.copy<Value>({&first, 1})}});
}

}  // namespace reprlint::flow
