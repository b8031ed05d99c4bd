#include "analyzer/flow/python/attributes.h"

#include <algorithm>

#include "analyzer/fields/class_attributes.h"
#include "analyzer/flow/evidence/assumptions.h"
#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/descriptors.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/python/metaclasses.h"
#include "analyzer/flow/python/modules.h"
#include "analyzer/flow/python/quotes.h"
#include "analyzer/flow/state/junction.h"
#include "analyzer/model/names.h"
#include "analyzer/model/record.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

using model::Definition;

bool is_in_python(const Definition* member) {
  return member != nullptr && member->kind != Definition::Kind::kNative &&
         member->kind != Definition::Kind::kGeneratedRepr;
}

// An attribute whose value is not known, and which may turn out to be a method.
Unknown* opaque_attribute(Machine& m, const Value& receiver, Text name, Origin origin = {},
                          const model::Class* native_owner = nullptr) {
  Unknown* attribute = m.heap.unknown(origin);
  attribute->receiver = receiver;
  attribute->name = name;
  attribute->native_owner = native_owner;
  return attribute;
}

// `receiver` is an instance of `cls`, or the class itself.
Value read_member(Machine& m, const Definition& member, const Value& receiver,
                  const model::Class& cls) {
  if (is_in_python(&member))
    return read_through(m, value_of(m, &member), receiver, cls, member.name);
  const Origin origin = origin_of(receiver).derived();
  return opaque_attribute(m, receiver, member.name, origin, member.owner);
}

// Whether the instance's `__getattr__` is running, for some other name.
bool is_inside_fallback(const Machine& m, Instance& instance, Text name) {
  for (const Frame* frame = m.frame; frame != nullptr; frame = frame->caller) {
    if (frame->name == "__getattr__" && frame->arguments[0] == Value(&instance)) {
      return frame->arguments[1] != Value(name);
    }
  }
  return false;
}

// Whether a built instance is taken to have its own `url`, though its class says `url = None`.
bool overrides(const Instance& instance, Text name, const Value& on_class) {
  if (as<Closure>(on_class) || model::is_dunder(name)) return false;
  const fields::Field& field = fields::field_of(*instance.cls, name);
  if (is_descriptor(on_class)) return field.is_set_by_constructor && !field.classes.empty();
  if (field.is_assigned || !field.changed_by.empty()) return true;
  // A metaclass turns what a body declares, such as a model's columns, into fields.
  if (as<Instance>(on_class)) return !name.starts_with('_') && instance.cls->metaclass() != nullptr;
  return assume::default_is_replaced(name, on_class) && instance.cls->has_dict();
}

// Whether something that the class's source does not show may provide the attribute.
bool may_be_provided(const model::Class& cls, Text name) {
  if (model::is_dunder(name)) return name == "__doc__";
  if (!cls.has_unknown_members() && cls.find("__getattr__") == nullptr) return false;
  if (fields::is_supplied_to_class(cls, name) || model::is_set_by_allocation(cls, name))
    return true;
  return cls.has_unknown_members() && !fields::field_of(cls, name).is_assigned;
}

// Neither the class nor what the walk has seen of the instance has the attribute.
Value read_undeclared(Machine& m, Instance& instance, Text name) {
  const model::Class& cls = *instance.cls;
  if (is_missing_name(name)) return m.raise("AttributeError");
  if (instance.is_built) {
    const bool is_assigned = fields::field_of(cls, name).is_assigned;
    const bool is_forwarded =
        defines(instance, "__getattr__") && !is_assigned && !cls.has_unknown_members() &&
        !is_inside_fallback(m, instance, name) && !fields::is_supplied_to_class(cls, name);
    if (is_forwarded) return m.raise("AttributeError");
    ++m.opaque_operations;
    if (is_assigned) return assumed_field(m, instance, name);
    const bool is_inherited = cls.has_unknown_members();
    m.opaque_lookups += is_inherited ? 1 : 0;
    m.notes.relies_on_construction |= is_inherited && &instance == m.subject;
    Unknown* attribute = is_inherited
                             ? opaque_attribute(m, &instance, name, instance.origin.derived())
                             : assumed_field(m, instance, name);
    return read_library_member(m, library_type(cls), name, attribute);
  }
  if (!instance.fields->items().is_complete() || may_be_provided(cls, name)) {
    return opaque_attribute(m, &instance, name);
  }
  note_read(m, instance, name, /*is_missing=*/true);
  return m.raise("AttributeError");
}

Value get_from_instance(Machine& m, Instance& instance, Text name) {
  const auto look_up = [&] {
    const auto hooked = call_special(m, instance, "__getattribute__", {name});
    return hooked ? *hooked : get_plain_attribute(m, instance, name);
  };
  if (!defines(instance, "__getattr__")) return look_up();
  if (&instance == m.subject) m.events.looked_up.push_back(name);
  const syntax::Span at = m.frame->at;
  return try_except(m, "AttributeError", look_up, [&]() -> Value {
    // What a global proxy forwards to was set up long ago, and is as unknown as any other object.
    const bool is_global =
        instance.is_built && !instance.origin.is_data() && !instance.holds_subject;
    if (is_global) return get_attribute(m, m.heap.unknown(), name);
    m.frame->at = at;
    return *call_special(m, instance, "__getattr__", {name});
  });
}

// Those of the nearest class that has any. Only the names are known.
Value annotations_of(Machine& m, const model::Class& cls) {
  ItemsBuilder names(m, Container::kDict);
  for (const model::Class* base : cls.mro()) {
    if (base->source() == nullptr) continue;
    for (const outline::Statement& statement : base->source()->body.statements()) {
      if (statement.kind != outline::Statement::Kind::kOther) continue;
      const auto* assign = base->module()->source()->parse(statement).as<syntax::Assign>();
      if (assign == nullptr || assign->annotation == nullptr) continue;
      if (const auto* name = assign->targets.front()->as<syntax::Name>())
        names.add(m.heap.keep(model::mangle(name->id, base)), m.heap.unknown());
    }
    if (!names.items()->known.empty()) return names.finish();
  }
  return m.heap.unknown();
}

Value get_from_class(Machine& m, const model::Class& cls, Text name) {
  if (name == "__name__" || name == "__qualname__") return cls.short_name();
  if (name == "__mro__") {
    const std::vector<Value> classes(cls.mro().begin(), cls.mro().end());
    return m.heap.tuple(classes);
  }
  const Definition* member = cls.find(name);
  if (member != nullptr) return read_member(m, *member, &cls, cls);
  if (name == "__annotations__" && cls.source() != nullptr) return annotations_of(m, cls);
  const bool is_open = cls.has_unknown_members() || cls.metaclass() != nullptr ||
                       model::is_dunder(name) || name == "mro" ||
                       fields::field_of(cls, name).is_set_on_class;
  if (is_missing_name(name) || !is_open) return m.raise("AttributeError");
  if (!m.is_subject_built() || model::is_dunder(name)) return opaque_attribute(m, &cls, name);
  if (const Definition* shared = cls.metaclass() ? cls.metaclass()->find(name) : nullptr;
      is_in_python(shared)) {
    const Value value = value_of(m, shared);
    if (!is_descriptor(value)) return as<Closure>(value) ? bind_argument(m, value, &cls) : value;
  }
  const Origin declared{fields::is_supplied_to_class(cls, name) ? Origin::Relation::kDerived
                                                                : Origin::Relation::kNone};
  return read_library_member(m, library_type(cls), name, opaque_attribute(m, &cls, name, declared));
}

Value get_from_super(Machine& m, const Super& super, Text name) {
  const auto* instance = as<Instance>(super.self);
  const model::Class* cls =
      instance != nullptr ? instance->cls : as<const model::Class>(super.self);
  if (cls == nullptr || super.after == nullptr) return m.heap.unknown();
  if (const Definition* member = cls->find(name, *super.after)) {
    return read_member(m, *member, super.self, *cls);
  }
  // A mixin's `super()` may reach classes that only its subclasses have.
  const bool is_open = cls->has_unknown_members() || (instance && instance->is_built);
  if (is_missing_name(name) || !is_open) return m.raise("AttributeError");
  m.notes.relies_on_construction |= instance != nullptr && instance == m.subject;
  if (instance != nullptr) note_if_undescribed(m, library_type(*cls), name, instance->origin);
  return opaque_attribute(m, super.self, name, origin_of(super.self).derived());
}

Value get_from_function(Machine& m, const Closure& closure, Text name) {
  if (const Item* item = find_key(closure.attributes->items(), name)) return item->value;
  if (name == "__name__") return closure.function->name;
  if (name == "__dict__") return closure.attributes;
  if (!model::is_dunder(name)) return m.raise("AttributeError");
  return opaque_attribute(m, m.heap.make(closure), name);
}

// A value whose class is known is read as that class; anything else only perhaps.
Value get_from_candidates(Machine& m, Unknown& unknown, Text name, Unknown* attribute) {
  const auto read = [&](const Value& candidate) {
    const auto look_up = [&] { return get_attribute(m, candidate, name); };
    const auto* instance = as<Instance>(candidate);
    if (instance == nullptr || !instance->is_built || instance == m.subject) return look_up();
    return try_except(m, "AttributeError", look_up, [&]() -> Value { return attribute; });
  };
  const std::span<const Value> values = candidates(m, unknown);
  const auto* sole = values.size() == 1 ? as<Instance>(values[0]) : nullptr;
  const bool is_sure = sole != nullptr && sole->is_built && sole != m.subject;
  if (!values.empty()) attribute->quotes = {};  // a property of the class may mask it
  return is_sure ? read(values[0]) : follow(m, unknown, attribute, read);
}

Value get_from_unknown(Machine& m, const Value& object, Text name) {
  if (is_missing_name(name)) return m.raise("AttributeError");
  auto* unknown = as<Unknown>(object);
  if (unknown != nullptr) ++m.opaque_operations;
  // Code that asks a stream or a list for an attribute expects it to have one.
  const bool may_lack_it =
      unknown != nullptr && (unknown->trait == Trait::kNone || unknown->origin.field != nullptr);
  m.opaque_lookups += may_lack_it && m.subject != nullptr && m.subject->is_built ? 1 : 0;
  const Origin origin = origin_of(object);
  const bool is_method = unknown != nullptr && unknown->native_owner != nullptr;
  Unknown* attribute =
      opaque_attribute(m, object, name, is_method ? origin : attribute_origin(m, origin, name));
  // `self.rows.__repr__()` is `repr(self.rows)`, which is worked out when the call is made.
  if (unknown == nullptr || name == "__repr__" || name == "__str__") return attribute;
  if (m.subject != nullptr && !is_method)
    quote_if_credential(m, *attribute, *m.subject->cls, name, attribute->origin.path);
  if (unknown->result_of != nullptr && is_one_of(name, unknown->result_of->result_has)) {
    note_call(m, effect_of(*unknown->result_of));
  }
  const Value described = read_library_member(m, library_type(m, *unknown), name, attribute);
  if (described != Value(attribute)) return described;
  // Several classes' methods cannot be one value, so they are looked up when the call is made.
  const std::span<const Value> values = candidates(m, *unknown);
  attribute->is_method_of_several =
      values.size() > 1 && std::ranges::any_of(values, [&](const Value& each) {
        const Definition* member = as<Instance>(each)->cls->find(name);
        return member != nullptr && member->kind == Definition::Kind::kFunction &&
               as<Closure>(value_of(m, member));
      });
  return attribute->is_method_of_several ? attribute
                                         : get_from_candidates(m, *unknown, name, attribute);
}

}  // namespace

Value get_plain_attribute(Machine& m, Instance& instance, Text name) {
  const model::Class& cls = *instance.cls;
  const Definition* member = cls.find(name);
  if (!is_in_python(member) && name == "__class__") return &cls;
  if (member == nullptr && name == "__dict__") {
    m.notes.relies_on_construction |= &instance == m.subject;
    return cls.has_dict() ? instance.fields : m.raise("AttributeError");
  }
  if (member == nullptr && name == "__annotations__" && cls.source() != nullptr)
    return annotations_of(m, cls);
  const bool is_slot = member != nullptr && member->kind == Definition::Kind::kSlot;
  const Value on_class = is_in_python(member) && !is_slot ? value_of(m, member) : Value();
  if (!as<Closure>(on_class)) note_read(m, instance, name);
  if (is_data_descriptor(on_class)) return read_through(m, on_class, &instance, cls, name);
  if (const Item* own = find_key(instance.fields->items(), name)) return own->value;
  if (member == nullptr) return read_undeclared(m, instance, name);
  if (instance.is_built && (is_slot || (is_set(on_class) && overrides(instance, name, on_class)))) {
    ++m.opaque_operations;
    return assumed_field(m, instance, name);
  }
  // `_fields = None` in a base, where the metaclass gives each class its own.
  if (is_none(on_class) && cls.metaclass() != nullptr && fields::is_supplied_to_class(cls, name))
    return opaque_attribute(m, &cls, name);
  // `token = Column(String)`, where the library that would make a field of it is not installed.
  if (auto* column = as<Unknown>(on_class); column && !column->library_type.empty())
    quote_if_credential(m, *column, cls, name, attribute_origin(m, instance.origin, name).path);
  if (!is_slot) return read_member(m, *member, &instance, cls);
  note_read(m, instance, name, /*is_missing=*/true);
  return m.raise("AttributeError");
}

Value get_attribute(Machine& m, const Value& object, Text name) {
  if (!m.is_live()) return {};
  const Machine::Step step(m);
  if (auto* instance = as<Instance>(object)) return get_from_instance(m, *instance, name);
  if (const auto* cls = as<const model::Class>(object)) return get_from_class(m, *cls, name);
  if (const auto* super = as<Super>(object)) return get_from_super(m, *super, name);
  if (const auto* closure = as<Closure>(object)) return get_from_function(m, *closure, name);
  if (const auto* module = as<const model::Module>(object)) {
    return get_module_attribute(m, *module, name);
  }
  if (const auto* bound = as<Bound>(object); bound != nullptr && as<Closure>(bound->callee)) {
    if (name == "__self__") return bound->arguments[0];
    return name == "__func__" ? bound->callee : get_attribute(m, bound->callee, name);
  }
  if (const auto* slice = as<Slice>(object)) {
    if (name == "start") return slice->lower;
    if (name == "stop") return slice->upper;
    if (name == "step") return slice->step;
  }
  if (const auto* descriptor = as<Descriptor>(object)) {
    if (name == "fget" || name == "func" || name == "__func__") return descriptor->getter;
  }
  if (const auto* external = as<const model::External>(object);
      external && !is_missing_name(name)) {
    return value_of(m, m.program->external(external->name + "." + std::string(name)));
  }
  const bool is_builtin = is_constant(object) || as<Collection>(object) != nullptr;
  if ((is_none(object) || (is_builtin && name.starts_with('_'))) && !model::is_dunder(name)) {
    return m.raise("AttributeError");
  }
  return get_from_unknown(m, object, name);
}

void set_plain_attribute(Machine& m, Instance& instance, Text name, const Value& value) {
  if (name == "__dict__" || name == "__class__") {
    // After `obj.__dict__ = d` the set of attributes is unknown. After `obj.__class__ = C`, so are
    // the hooks.
    note_field_write(m, instance, name, value);
    insert(m, *instance.fields, m.heap.unknown(), value);
    if (name == "__class__") m.lose_track();
    return;
  }
  const Definition* member = instance.cls->find(name);
  const bool may_intercept = is_in_python(member) && member->kind != Definition::Kind::kSlot;
  if (may_intercept && set_through(m, value_of(m, member), instance, value)) return;
  insert(m, *instance.fields, name, value);
}

void set_attribute(Machine& m, const Value& object, Text name, const Value& value) {
  if (!m.is_live()) return;
  const Machine::Step step(m);
  if (auto* instance = as<Instance>(object)) {
    const auto hooked = is_set(value) ? call_special(m, *instance, "__setattr__", {name, value})
                                      : call_special(m, *instance, "__delattr__", {name});
    if (!hooked) set_plain_attribute(m, *instance, name, value);
  } else if (const auto* closure = as<Closure>(object)) {
    insert(m, *closure->attributes, name, value);
  } else if (const auto* module = as<const model::Module>(object)) {
    insert(m, *globals_of(m, *module), name, value);
  } else if (const auto* cls = as<const model::Class>(object)) {
    ++m.outer_changes;
    set_on_class(m, *cls, name, value);
  } else if (auto* unknown = as<Unknown>(object); unknown && candidates(m, *unknown).size() == 1 &&
                                                  as<Instance>(candidates(m, *unknown)[0])) {
    set_attribute(m, candidates(m, *unknown)[0], name, value);
  } else {
    const auto form = is_set(value) ? Change::Form::kAssign : Change::Form::kUndo;
    note_change(m,
                {form, attribute_origin(m, origin_of(object), name), value, is_missing_name(name)});
  }
}

bool defines(const Instance& instance, Text name) { return is_in_python(instance.cls->find(name)); }

std::optional<Value> call_special(Machine& m, Instance& instance, Text name,
                                  const Arguments& arguments) {
  const Definition* member = instance.cls->find(name);
  if (!is_in_python(member)) return std::nullopt;
  const Machine::Step step(m);
  return call(m, read_member(m, *member, &instance, *instance.cls), arguments);
}

std::optional<Value> call_special(Machine& m, Instance& instance, Text name,
                                  std::initializer_list<Value> arguments) {
  return call_special(m, instance, name, Arguments{std::span(arguments)});
}

}  // namespace reprlint::flow
