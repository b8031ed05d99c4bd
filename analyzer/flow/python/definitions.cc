#include "analyzer/flow/python/definitions.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "analyzer/fields/class_attributes.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/expressions.h"
#include "analyzer/flow/python/metaclasses.h"
#include "analyzer/model/names.h"
#include "analyzer/syntax/tokens.h"

namespace reprlint::flow {
namespace {

using model::Definition;

constexpr int kMaxOpenDefinitions = 8;
constexpr std::size_t kMaxDefinitionTokens = 2000;

// Runs `compute` in a frame of its own, and leaves the current path as it was.
template <typename Compute>
Value evaluate_in_own_frame(Machine& m, model::Site site, Frame* enclosing, Compute compute) {
  if (m.definitions_open >= kMaxOpenDefinitions) return m.heap.unknown();
  Frame* apart = m.heap.make(Frame(m.heap.memory()));
  apart->site = site;
  apart->owner = site.body;
  apart->enclosing = enclosing;
  Frame* const outer = std::exchange(m.frame, apart);
  const Path path = m.path();
  const std::size_t exits = m.exits.size();
  const auto counters = std::pair(m.opaque_operations, m.outer_changes);
  ++m.definitions_open;

  m.resume({path.version, {}});
  Value value = compute();
  if (m.is_live()) {
    m.store.make_permanent_since(path.version);
  } else {
    value = m.heap.unknown();
  }

  --m.definitions_open;
  std::tie(m.opaque_operations, m.outer_changes) = counters;
  m.exits.resize(exits);
  m.resume(path);
  m.frame = outer;
  return value;
}

// `size = Field()` in a class's body calls `Field.__set_name__(cls, "size")`.
Value call_set_name(Machine& m, const Definition& definition, const Value& value) {
  if (auto* instance = as<Instance>(value); instance != nullptr && definition.owner != nullptr) {
    call_special(m, *instance, "__set_name__", {definition.owner, Text(definition.name)});
  }
  return value;
}

Value define_function(Machine& m, const Definition& definition) {
  const outline::Module& source = *definition.site.module->source();
  const auto* def = source.parse(*definition.statement).as<syntax::FunctionDef>();
  if (def == nullptr) return m.heap.unknown();
  Closure* closure = m.heap.make(Closure{&def->function, definition.site, definition.owner, nullptr,
                                         m.heap.collection(Container::kDict), definition.call});
  const bool is_rewrapped = may_be_rewrapped(m, definition);
  if (def->decorators.empty() && !is_rewrapped) return closure;
  const Value decorated = evaluate_in_own_frame(m, definition.site, nullptr, [&] {
    return call_set_name(m, definition, decorate(m, def->decorators, closure));
  });
  if (!is_rewrapped) return decorated;
  const Value rewrapped = evaluate_in_own_frame(m, definition.site, nullptr,
                                                [&] { return rewrap(m, definition, decorated); });
  return as<Closure>(rewrapped) != nullptr ? rewrapped : decorated;
}

// `verbose = False` that some function sets, or `fields = []` that is filled as classes are made.
// Either has every value at some time, as an instance's data does.
Value as_set_later(Machine& m, const Definition& definition, const Value& value) {
  constexpr Origin kState{Origin::Relation::kDerived};
  const auto* collection = as<Collection>(value);
  if (collection != nullptr && collection->items().known.empty() &&
      fields::is_supplied_to_class(*definition.owner, definition.name)) {
    return m.heap.unknown(kState, Trait::kTuple);
  }
  const bool is_switch = exactly<bool>(value) || is_none(value);
  return is_switch && fields::is_reassigned(*definition.owner, definition.name)
             ? m.heap.unknown(kState)
             : Value();
}

// A table of data, which would use up the walk's steps.
bool is_too_long(const outline::Module& source, syntax::Span span) {
  if (span.end - span.begin <= kMaxDefinitionTokens) return false;
  const workspace::Slice text = source.peek(span);
  syntax::Tokenizer tokens(text.view());
  for (std::size_t count = 0; !tokens.next().ends_line();) {
    if (++count > kMaxDefinitionTokens) return true;
  }
  return false;
}

Value define_variable(Machine& m, const Definition& definition) {
  const outline::Module& source = *definition.site.module->source();
  if (is_too_long(source, definition.statement->span)) return m.heap.unknown();
  const Value value = evaluate_in_own_frame(m, definition.site, nullptr, [&] {
    return call_set_name(m, definition, evaluate(m, *definition.value));
  });
  const bool is_global = definition.owner == nullptr;
  if (is_global && is_constant(value) && definition.site.module->rebinds(definition.name)) {
    return m.heap.unknown();
  }
  if (!is_global && m.is_subject_built()) {
    if (const Value later = as_set_later(m, definition, value); is_set(later)) return later;
  }
  if (auto* lock = as<Unknown>(value); lock != nullptr && lock->trait == Trait::kReentrantLock) {
    lock->trait = Trait::kSharedLock;
  }
  auto* collection = as<Collection>(value);
  if (collection == nullptr || collection->container == Container::kTuple) return value;
  // One that starts empty is there to be filled.
  collection->is_shared = true;
  const Items& items = collection->items();
  if (items.known.empty() || (is_global && !source.scope().amending(definition.name).empty())) {
    collection->contents.value = m.heap.items(items.known, m.heap.unknown());
  }
  return value;
}

Value define_supplied_repr(Machine& m, const Definition& definition) {
  const model::Class& cls = *definition.owner;
  const Value supplied =
      evaluate_in_own_frame(m, cls.site(), nullptr, [&] { return supply_repr(m, definition); });
  if (as<Closure>(supplied) != nullptr) return supplied;
  return get_attribute(m, m.heap.make(Super{&cls, &cls}), definition.name);
}

Value define(Machine& m, const Definition& definition) {
  switch (definition.kind) {
    case Definition::Kind::kFunction:
      return define_function(m, definition);
    case Definition::Kind::kVariable:
      return define_variable(m, definition);
    case Definition::Kind::kSuppliedRepr:
      return define_supplied_repr(m, definition);
    case Definition::Kind::kAlias:
      return value_of(m, definition.target);
    default:
      return m.heap.unknown();
  }
}

}  // namespace

Value value_of(Machine& m, const model::Symbol& symbol) {
  if (!m.is_live()) return {};
  if (const auto* module = model::as<model::Module>(symbol)) return module;
  if (const auto* cls = model::as<model::Class>(symbol)) return cls;
  if (const auto* external = model::as<model::External>(symbol)) return external;
  const auto* definition = model::as<Definition>(symbol);
  if (definition == nullptr) return m.heap.unknown();
  // While it is being evaluated it is Unset, which ends a circular definition.
  const auto [entry, is_new] = m.definitions.try_emplace(definition);
  Value& value = entry->second;
  if (is_new) value = define(m, *definition);
  return is_set(value) ? value : m.heap.unknown();
}

Value evaluate_at(Machine& m, model::Site site, const syntax::Expr& expr) {
  if (!m.is_live()) return {};
  return evaluate_in_own_frame(m, site, nullptr, [&] { return evaluate(m, expr); });
}

Value default_value(Machine& m, const Closure& closure, const syntax::Expr& expr) {
  if (expr.kind == syntax::ExprKind::kLiteral) return evaluate(m, expr);
  return evaluate_in_own_frame(m, closure.site, closure.enclosing,
                               [&] { return evaluate(m, expr); });
}

Value decorate(Machine& m, syntax::Exprs decorators, Value function) {
  for (const syntax::Expr* decorator : decorators | std::views::reverse) {
    const Value result = call(m, evaluate(m, *decorator), {function});
    const auto* unknown = as<Unknown>(result);
    if (unknown == nullptr) {
      function = result;
    } else if (is_set(unknown->likely)) {
      function = unknown->likely;
    } else if (auto* closure = as<Closure>(function)) {
      closure->has_unknown_wrapper = true;
    }
  }
  return function;
}

Collection* globals_of(Machine& m, const model::Module& module) {
  Collection*& globals = m.globals[&module];
  if (globals == nullptr) {
    globals = m.heap.collection(Container::kDict, m.heap.items({}, m.heap.unknown()));
    globals->is_shared = true;
  }
  return globals;
}

Value assigned_global(Machine& m, const model::Module& module, Text name) {
  const auto found = m.globals.empty() ? m.globals.end() : m.globals.find(&module);
  if (found == m.globals.end()) return {};
  const Item* item = find_key(found->second->items(), name);
  return item != nullptr ? item->value : Value();
}

}  // namespace reprlint::flow
