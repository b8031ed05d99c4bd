#include "analyzer/flow/python/variables.h"

#include <algorithm>
#include <ranges>

#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/expressions.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/model/names.h"
#include "analyzer/syntax/visit.h"

namespace reprlint::flow {
namespace {

void unpack(Machine& m, const syntax::Display& targets, const Value& value) {
  // The parts of an item, such as a key and its value, are as much the data as the item is.
  const auto* unknown = as<Unknown>(value);
  const bool is_item = unknown != nullptr && unknown->origin.relation == Origin::Relation::kElement;
  const Items& items = is_item ? *m.heap.items() : iterate(m, value);
  const auto is_starred = [](const syntax::Expr* target) { return target->as<syntax::Starred>(); };
  const bool is_aligned = std::ranges::none_of(targets.elements, is_starred);
  for (std::size_t i = 0; i < targets.elements.size(); ++i) {
    const bool is_known = is_aligned && i < items.known.size();
    const Origin origin = is_item ? unknown->origin : origin_of(value).derived();
    Unknown* part = m.heap.unknown(origin);
    if (is_item && i + 1 == targets.elements.size()) part->type = unknown->type;
    assign(m, *targets.elements[i], is_known ? items.known[i].value : part);
  }
}

// `results`, after `try: results = self._results` has failed. Only a blank instance's certain path
// is trusted to have run every assignment that it should.
bool is_unbound_local(const Machine& m, Text name) {
  if (m.subject == nullptr || m.is_subject_built() || m.doubt() != Doubt{}) return false;
  if (m.frame->closure == nullptr || m.frame->find(name) != nullptr) return false;
  bool is_assigned = false;
  bool is_declared = false;  // `global` or `nonlocal`
  const auto look = [&](const syntax::Stmt& statement) {
    const auto* assignment = statement.as<syntax::Assign>();
    const auto* target = assignment ? assignment->targets.front()->as<syntax::Name>() : nullptr;
    is_declared |= statement.as<syntax::Global>() != nullptr;
    is_assigned |= target != nullptr && target->id == name;
  };
  syntax::for_each_statement(m.frame->closure->function->body, syntax::mentioning(name), look);
  return is_assigned && !is_declared;
}

}  // namespace

Value read_variable(Machine& m, Text name) {
  for (const Frame* frame = m.frame; frame != nullptr; frame = frame->enclosing) {
    const Local* local = frame->find(name);
    if (local != nullptr && local->cell == nullptr) break;
    if (local != nullptr && is_set(local->cell->value)) return local->cell->value;
  }
  const model::Site site = m.frame->site;
  if (is_same_text(name, "__name__")) return Text(site.module->name());
  if (is_same_text(name, "__class__") && m.frame->owner != nullptr) return m.frame->owner;
  const Value assigned = assigned_global(m, *site.module, name);
  if (is_set(assigned)) return assigned;
  const model::Symbol symbol = model::resolve_name(site, name);
  // A name that the module does not bind is taken for a builtin's.
  const auto* external = model::as<model::External>(symbol);
  if (external != nullptr && external->name.starts_with("builtins.") && is_unbound_local(m, name))
    return m.raise("UnboundLocalError");
  return value_of(m, symbol);
}

void write_variable(Machine& m, Text name, const Value& value) {
  if (!m.is_live()) return;
  const Local* local = m.frame->find(name);
  if (local == nullptr) local = &m.frame->locals.emplace_back(Local{name, m.heap.make(Cell{})});
  if (local->cell == nullptr) return set_item(m, globals_of(m, *m.frame->site.module), name, value);
  m.store.set(*local->cell, value);
}

void declare(Machine& m, const syntax::Global& statement) {
  for (const Text name : statement.names) {
    Cell* cell = nullptr;
    for (const Frame* outer = m.frame->enclosing; statement.is_nonlocal && outer && !cell;
         outer = outer->enclosing) {
      if (const Local* local = outer->find(name)) cell = local->cell;
    }
    if (cell != nullptr || !statement.is_nonlocal) m.frame->locals.push_back({name, cell});
    // The cell is the outer frame's, and must outlive this call.
    m.frame->is_captured |= cell != nullptr;
  }
}

void assign(Machine& m, const syntax::Expr& target, const Value& value) {
  if (!m.is_live()) return;
  if (const auto* name = target.as<syntax::Name>()) {
    write_variable(m, name->id, value);
  } else if (const auto* attribute = target.as<syntax::Attribute>()) {
    const Value object = evaluate(m, *attribute->object);
    m.frame->at = target.span;
    set_attribute(m, object, attribute_name(m, *attribute), value);
  } else if (const auto* item = target.as<syntax::Subscript>()) {
    const Value object = evaluate(m, *item->object);
    const Value key = evaluate(m, *item->index);
    m.frame->at = target.span;
    set_item(m, object, key, value);
  } else if (const auto* targets = target.as<syntax::Display>()) {
    unpack(m, *targets, value);
  } else if (const auto* starred = target.as<syntax::Starred>()) {
    assign(m, *starred->value, value);
  }
}

InnerScope::InnerScope(Machine& m, const syntax::Comprehension& comprehension) : frame_(m.frame) {
  for (const auto& clause : comprehension.clauses) shadow(m, *clause.target);
}

void InnerScope::shadow(Machine& m, const syntax::Expr& target) {
  if (const auto* targets = target.as<syntax::Display>()) {
    for (const syntax::Expr* each : targets->elements) shadow(m, *each);
  }
  const auto* name = target.as<syntax::Name>();
  const Local* outer = name != nullptr ? frame_->find(name->id) : nullptr;
  if (outer == nullptr || outer->cell == nullptr) return;
  const auto index = static_cast<std::size_t>(outer - frame_->locals.data());
  shadowed_.emplace_back(index, outer->cell);
  // The first iterable still sees the outer value.
  frame_->locals[index].cell = m.heap.make(Cell{outer->cell->value});
}

InnerScope::~InnerScope() {
  for (const auto& [index, cell] : shadowed_ | std::views::reverse)
    frame_->locals[index].cell = cell;
}

}  // namespace reprlint::flow
