#include "analyzer/flow/python/metaclasses.h"

#include <ranges>
#include <vector>

#include "analyzer/fields/class_attributes.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/expressions.h"
#include "analyzer/model/names.h"

namespace reprlint::flow {
namespace {

// Lists of names are how a class tells its metaclass which methods to leave alone.
void add_constants(Machine& m, const model::Class& cls, ItemsBuilder& body) {
  for (const outline::Statement& statement : cls.source()->body.statements()) {
    if (statement.kind != outline::Statement::Kind::kOther) continue;
    const auto* assign = cls.module()->source()->parse(statement).as<syntax::Assign>();
    if (assign == nullptr || assign->value == nullptr || !assign->value->as<syntax::Display>())
      continue;
    const Text name = model::last_name(*assign->targets.front());
    if (const model::Definition* constant = cls.own(name)) body.add(name, value_of(m, constant));
  }
}

}  // namespace

bool may_be_rewrapped(const Machine& m, const model::Definition& method) {
  if (method.owner == nullptr || !m.is_subject_built() || m.definitions_open > 0) return false;
  const model::Class* metaclass = method.owner->metaclass();
  return metaclass != nullptr && fields::wraps_members(*metaclass);
}

Value rewrap(Machine& m, const model::Definition& method, const Value& function) {
  const model::Class& cls = *method.owner;
  ItemsBuilder items(m, Container::kDict);
  add_constants(m, cls, items);
  items.add(Text(method.name), function);

  m.rewrapped = &method;
  m.rewrapped_as = function;
  run_metaclass(m, *cls.metaclass(), items.finish());
  m.rewrapped = nullptr;
  return m.rewrapped_as;
}

Value supply_repr(Machine& m, const model::Definition& repr) {
  if (m.rewrapped != nullptr) return {};
  const model::Class& cls = *repr.owner;
  m.rewrapped = &repr;
  m.rewrapped_as = {};
  if (const model::Class* metaclass = cls.metaclass()) {
    ItemsBuilder body(m, Container::kDict);
    add_constants(m, cls, body);
    run_metaclass(m, *metaclass, body.finish());
  }
  const model::Definition* on_subclass = cls.find("__init_subclass__", cls);
  if (on_subclass != nullptr && on_subclass->kind == model::Definition::Kind::kFunction) {
    std::vector<Keyword> options;
    for (const syntax::Argument& argument : cls.header()->arguments) {
      if (!argument.keyword.empty())
        options.push_back({argument.keyword, evaluate(m, *argument.value)});
    }
    const Value subclass = &cls;
    const Value method = value_of(m, on_subclass);
    call(m, as<Descriptor>(method) ? as<Descriptor>(method)->getter : method,
         {{&subclass, 1}, options});
  }
  for (const syntax::Expr* decorator : cls.header()->decorators | std::views::reverse)
    call(m, evaluate(m, *decorator), {&cls});
  m.rewrapped = nullptr;
  return m.rewrapped_as;
}

Value run_metaclass(Machine& m, const model::Class& metaclass, const Value& body) {
  const model::Class& cls = *m.rewrapped->owner;
  const Value bases = m.heap.tuple({});
  call(m, get_attribute(m, &metaclass, "__new__"), {&metaclass, cls.short_name(), bases, body});
  call(m, get_attribute(m, &metaclass, "__init__"), {&cls, cls.short_name(), bases, body});
  return &cls;
}

Value create_class(Machine& m, const Arguments& arguments) {
  const auto* body = as<Collection>(arguments[3]);
  const Text name = m.rewrapped->name;
  if (const Item* member = body != nullptr ? find_key(body->items(), name) : nullptr) {
    set_on_class(m, *m.rewrapped->owner, name, member->value);
  }
  return m.rewrapped->owner;
}

void set_on_class(Machine& m, const model::Class& cls, Text name, const Value& value) {
  if (m.rewrapped == nullptr || m.rewrapped->owner != &cls || m.rewrapped->name != name) return;
  // On a doubtful path it may not happen, and the method is then taken as it was written. Where
  // none was, the one test is taken to be `if "__repr__" not in vars(cls):`.
  const int allowed = m.rewrapped->kind == model::Definition::Kind::kSuppliedRepr ? 1 : 0;
  if (as<Closure>(value) != nullptr && m.doubt().choices + m.doubt().guesses <= allowed)
    m.rewrapped_as = value;
}

}  // namespace reprlint::flow
